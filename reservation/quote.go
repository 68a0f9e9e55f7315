package reservation

func (c Quote) decide(l *lot) (Result, error) {
	w, err := l.window(c.Start, c.Minutes)
	if err != nil {
		return Result{}, err
	}
	amount, lines := l.pricer.Price(w.Start.UTC(), w.End.UTC())
	return Result{Price: &Price{Amount: amount, Currency: l.config.Currency, Lines: lines}}, nil
}
