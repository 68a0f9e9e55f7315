import { Languages } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useAction, useTitle } from "../shared/hooks";
import { Button, Logo, Note } from "../shared/ui";
import { Field, Form } from "./parts/fields";
import { href, route } from "./route";
import { lapsed, linkedToken, signIn } from "./session";
import { t } from "./words";

export function SignIn() {
  const [pasted, setPasted] = useState("");
  const { busy, error, run } = useAction();
  const attempt = (token: string) => run(() => signIn(token), t.signInRefusals);
  const linked = linkedToken.value;
  useTitle(t.signIn);
  useEffect(() => {
    if (!linked) return;
    linkedToken.value = undefined;
    setPasted(linked);
    void attempt(linked);
  });

  return (
    <main class="sign-in">
      <Form class="card stack" onSubmit={() => attempt(pasted)}>
        <Logo />
        <h1>{t.console}</h1>
        <Note tone="warn">{lapsed.value && !error && t.lapsed}</Note>
        <Field label={t.token} hint={t.tokenHint} type="password" required value={pasted} onChange={setPasted} />
        <Note tone="bad">{error}</Note>
        <Button kind="primary" type="submit" busy={busy}>
          {t.signIn}
        </Button>
        <p class="muted">{t.makeToken}</p>
        <code class="command">
          <span>parklock token</span> <span>--role operator</span> <span>--subject NAME</span>
        </code>
      </Form>
      <LanguageLink />
    </main>
  );
}

export function LanguageLink() {
  const { tag, name } = t.otherLanguage;
  return (
    <a class="nav-item" lang={tag} href={href({ ...Object.fromEntries(route.value), lang: tag })}>
      <Languages />
      {name}
    </a>
  );
}
