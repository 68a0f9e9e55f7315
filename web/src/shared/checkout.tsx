import type { Checkout } from "parklock-client";
import { QrCode } from "./ui";
import { common } from "./words";

/** The address comes from a payment provider, and must not be able to run script here. */
const pageOf = ({ url }: Checkout) => (url && /^https?:\/\//i.test(url) ? url : undefined);

/** Goes to the provider's page, unless there is a code to show. Returns what is left to show. */
export function startCheckout(payment: Checkout | undefined): Checkout | undefined {
  if (!payment || payment.qr) return payment;
  const page = pageOf(payment);
  if (!page) throw new Error("The payment provider gave no usable address.");
  location.assign(page);
}

export function CheckoutCode({ payment }: { payment: Checkout }) {
  const page = pageOf(payment);
  return (
    <div class="checkout">
      <QrCode text={payment.qr ?? ""} label={common.scanToPay} />
      <p>{common.scanToPay}</p>
      {page && (
        <a class="button primary" href={page}>
          {common.openCheckout}
        </a>
      )}
    </div>
  );
}
