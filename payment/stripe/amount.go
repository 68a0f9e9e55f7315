package stripe

import "parklock/payment"

// Stripe counts in the ISO 4217 minor unit, zero-decimal currencies such as JPY
// included, with three exceptions: it wants hundredths of ISK and UGX, which
// have none, and whole MGA, which has them.

func toStripe(amount int64, currency string) (int64, error) {
	switch currency {
	case "ISK", "UGX":
		return amount * 100, nil
	case "MGA":
		if amount%100 != 0 {
			return 0, &payment.Refusal{Reason: "Stripe takes only whole amounts of MGA"}
		}
		return amount / 100, nil
	}
	return amount, nil
}

func fromStripe(amount int64, currency string) int64 {
	switch currency {
	case "ISK", "UGX":
		return amount / 100
	case "MGA":
		return amount * 100
	}
	return amount
}
