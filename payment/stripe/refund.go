package stripe

import (
	"cmp"
	"context"

	sdk "github.com/stripe/stripe-go/v85"

	"parklock/payment"
)

// Refund implements [payment.Provider]. It looks for the refund before it makes
// it: Stripe may forget an idempotency key after a day, and until then answers
// it with the first status and not the present one.
func (p *Provider) Refund(ctx context.Context, order payment.RefundOrder) (payment.RefundOutcome, error) {
	amount, err := toStripe(order.Amount, order.Currency)
	if err != nil {
		return payment.RefundOutcome{}, err
	}
	ofCharge := &sdk.RefundListParams{PaymentIntent: &order.Charge, ListParams: sdk.ListParams{Limit: new(int64(100))}}
	for refund, err := range p.client.V1Refunds.List(ctx, ofCharge).All(ctx) {
		if err != nil {
			return payment.RefundOutcome{}, describe(err)
		}
		if refund.Metadata[refundLabel] == order.Key {
			return refundOutcomeOf(refund), nil
		}
	}
	refund, err := p.client.V1Refunds.Create(ctx, &sdk.RefundCreateParams{
		Params:        sdk.Params{IdempotencyKey: new("parklock-refund-" + order.Key)},
		PaymentIntent: &order.Charge,
		Amount:        &amount,
		Metadata:      map[string]string{refundLabel: order.Key},
	})
	if err != nil {
		return payment.RefundOutcome{}, refusalOr(err)
	}
	return refundOutcomeOf(refund), nil
}

func refundOutcomeOf(refund *sdk.Refund) payment.RefundOutcome {
	switch refund.Status {
	case sdk.RefundStatusSucceeded:
		return payment.RefundOutcome{Status: payment.RefundSucceeded}
	case sdk.RefundStatusFailed, sdk.RefundStatusCanceled:
		return payment.RefundOutcome{Status: payment.RefundFailed, Detail: cmp.Or(string(refund.FailureReason), string(refund.Status))}
	}
	return payment.RefundOutcome{Status: payment.RefundPending, Detail: "Stripe has it as " + string(refund.Status)}
}
