-- The sandbox provider's own ledger.

-- +goose Up
CREATE TABLE sandbox_checkouts (
    payment       TEXT    NOT NULL,
    token         TEXT    NOT NULL,
    amount        INTEGER NOT NULL,
    currency      TEXT    NOT NULL,
    return_url    TEXT    NOT NULL,
    payable_until INTEGER NOT NULL,
    state         TEXT    NOT NULL,
    refunded      INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (payment),
    FOREIGN KEY (payment) REFERENCES payments (id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE UNIQUE INDEX sandbox_checkouts_by_token ON sandbox_checkouts (token);

CREATE TABLE sandbox_refunds (
    id      TEXT    NOT NULL,
    payment TEXT    NOT NULL,
    amount  INTEGER NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY (payment) REFERENCES payments (id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX sandbox_refunds_by_payment ON sandbox_refunds (payment);
