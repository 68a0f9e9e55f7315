import { number } from "../../shared/format";

/** Such as "1 bay" and "1,200 bays". */
export const count = (n: number, noun: string) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
