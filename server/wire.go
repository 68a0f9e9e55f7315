package server

import (
	"github.com/segmentio/encoding/json"

	"parklock/payment"
	"parklock/reservation"
	"parklock/reservation/tariff"
)

// request has the fields of every op.
type request struct {
	ID *int64 `json:"id"`
	Op string `json:"op"`

	Token       string           `json:"token"`
	Lot         string           `json:"lot"`
	View        string           `json:"view"`
	Reservation string           `json:"reservation"`
	Key         string           `json:"key"`
	Slot        string           `json:"slot"`
	Start       reservation.Time `json:"start"`
	Minutes     int              `json:"minutes"`
	Plate       string           `json:"plate"`
	reservation.Wish
}

// answer has the results of every op. A pointer marks a field whose zero must be written.
type answer struct {
	Time         reservation.Time           `json:"time,omitempty"`
	Reservation  *reservation.Reservation   `json:"reservation,omitempty"`
	Reservations *[]reservation.Reservation `json:"reservations,omitempty"`
	Payment      *payment.Checkout          `json:"payment,omitempty"`
	Amount       *int64                     `json:"amount,omitempty"`
	Refund       *int64                     `json:"refund,omitempty"`
	Currency     string                     `json:"currency,omitempty"`
	Lines        *[]tariff.Line             `json:"lines,omitempty"`
}

type reply struct {
	Type  string             `json:"type"`
	ID    *int64             `json:"id,omitempty"`
	OK    bool               `json:"ok"`
	Error *reservation.Error `json:"error,omitempty"`
	answer
}

func replyFrame(id *int64, a answer, refusal *reservation.Error) []byte {
	if refusal != nil {
		a = answer{}
	}
	frame, _ := json.Marshal(&reply{Type: "reply", ID: id, OK: refusal == nil, Error: refusal, answer: a}) // every field has a JSON form
	return frame
}

func pingFrame(now reservation.Time) []byte {
	return []byte(`{"type":"ping","time":"` + now.String() + `"}`)
}

// listed keeps an empty list from being written as null.
func listed[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

func badRequest(format string, args ...any) *reservation.Error {
	return reservation.Errorf(reservation.BadRequest, format, args...)
}
