import { CircleCheck } from "lucide-preact";
import type { Lot } from "parklock-client";
import { useState } from "preact/hooks";
import { lotPath } from "../../shared/api";
import { money } from "../../shared/format";
import { Button, Dialog } from "../../shared/ui";
import { change, useApi } from "../api";
import { Confirm, Empty, Loaded, Section } from "../parts/layout";
import { Table } from "../parts/table";
import { announce } from "../parts/toast";
import { stamp } from "../times";
import { t, wordFor } from "../words";

interface Problem {
  kind: string;
  id: string;
  amount: number;
  currency: string;
  since: string;
  detail: string;
}

export function PaymentProblems({ lot }: { lot: Lot }) {
  const list = useApi<{ problems: Problem[] }>(`${lotPath(lot.id)}/payment-problems`);
  const [retrying, setRetrying] = useState<Problem | undefined>(undefined);
  const close = () => setRetrying(undefined);
  const retry = async ({ id }: Problem) => {
    await change(`${lotPath(lot.id)}/refunds/${id}/retry`, { method: "POST" });
    close();
    announce(t.retryOrdered);
  };
  const failed = ({ kind }: Problem) => kind === "failed_refund";
  return (
    <Section title={t.problemsTitle} hint={t.problemsHint}>
      <Loaded from={list}>
        {({ problems }) => (
          <Table
            label={t.views.payments}
            rows={problems}
            empty={<Empty icon={CircleCheck}>{t.noProblems}</Empty>}
            columns={[
              {
                title: t.problem,
                cell: (row) => (
                  <span class={failed(row) ? "badge bad" : "badge warn"}>{wordFor(t.problemKinds, row.kind)}</span>
                ),
              },
              { title: t.since, cell: ({ since }) => stamp(since, lot.timezone) },
              {
                title: t.detail,
                cell: ({ detail, id }) => (
                  <p>
                    <span lang="en">{detail}</span>
                    <small>{id}</small>
                  </p>
                ),
              },
              { title: t.amount, kind: "number", cell: ({ amount, currency }) => money(amount, currency) },
              {
                title: t.actions,
                kind: "controls",
                cell: (row) => failed(row) && <Button onClick={() => setRetrying(row)}>{t.retry}</Button>,
              },
            ]}
          />
        )}
      </Loaded>
      {retrying && (
        <Dialog title={t.retry} onClose={close}>
          <Confirm verb={t.confirmRetry} act={() => retry(retrying)} onBack={close}>
            <p>{t.retryAbout(money(retrying.amount, retrying.currency))}</p>
          </Confirm>
        </Dialog>
      )}
    </Section>
  );
}
