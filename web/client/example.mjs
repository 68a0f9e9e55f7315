// node example.mjs SERVER_URL LOT DRIVER_TOKEN
import { Client } from "parklock-client";
import WebSocket from "ws"; // Node 22, browsers and React Native have their own.

const [url, lot, token] = process.argv.slice(2);
const client = new Client({ url, token: () => token, WebSocket });

const { reservation } = await client.request("hold", { lot, minutes: 120 });
const { payment } = await client.request("pay", { reservation: reservation.id });
if (payment) console.log(`Bay ${reservation.slot} is held. Pay at ${payment.url ?? payment.qr}`);

client.watchReservations((all) => {
  const mine = all.find(({ id }) => id === reservation.id);
  if (!mine || mine.state === "held") return;
  console.log(mine.state === "confirmed" ? `Your pass is ${mine.code}` : `The hold is ${mine.state}`);
  client.close();
});
