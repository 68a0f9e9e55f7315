-- What was asked of a payment provider, and what it answered.

-- +goose Up
CREATE TABLE checkouts (
    payment       TEXT    NOT NULL,
    provider      TEXT    NOT NULL,
    amount        INTEGER NOT NULL,
    currency      TEXT    NOT NULL,
    origin        TEXT    NOT NULL,
    return_path   TEXT    NOT NULL,
    created_at    INTEGER NOT NULL,
    deadline      INTEGER NOT NULL, -- as first asked
    provider_ref  TEXT    NOT NULL DEFAULT '',
    url           TEXT    NOT NULL DEFAULT '',
    qr            TEXT    NOT NULL DEFAULT '',
    payable_until INTEGER NOT NULL DEFAULT 0,
    refusal       TEXT    NOT NULL DEFAULT '',
    closed_at     INTEGER NOT NULL DEFAULT 0,
    planned_for   INTEGER NOT NULL, -- the payment's deadline when next_check_at was chosen
    next_check_at INTEGER NOT NULL, -- 0 once no money can arrive
    version       INTEGER NOT NULL DEFAULT 0,
    detail        TEXT    NOT NULL DEFAULT '',
    PRIMARY KEY (payment),
    FOREIGN KEY (payment) REFERENCES payments (id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX checkouts_by_next_check ON checkouts (next_check_at);

CREATE TABLE payment_events (
    payment     TEXT    NOT NULL,
    status      TEXT    NOT NULL,
    amount      INTEGER NOT NULL,
    currency    TEXT    NOT NULL,
    charge      TEXT    NOT NULL,
    source      TEXT    NOT NULL,
    received_at INTEGER NOT NULL,
    next_try_at INTEGER NOT NULL, -- 0 once the lot knows
    detail      TEXT    NOT NULL DEFAULT '',
    PRIMARY KEY (payment, status),
    FOREIGN KEY (payment) REFERENCES payments (id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX payment_events_by_next_try ON payment_events (next_try_at);
