import { mount, workOffline } from "../shared/page";
import "./shell.css";
import "./home.css";
import "./lot.css";
import "./reservation.css";
import { Home } from "./home";
import { LotPage } from "./lot-page";
import { MyReservations } from "./my-reservations";
import { ReservationPage } from "./reservation-page";
import { route } from "./route";

function App() {
  const [reservation, lot] = [route.value.get("reservation"), route.value.get("lot")];
  if (reservation) return <ReservationPage key={reservation} id={reservation} />;
  if (lot) return <LotPage key={lot} id={lot} />;
  return route.value.get("view") === "reservations" ? <MyReservations /> : <Home />;
}

mount(<App />);
workOffline();
