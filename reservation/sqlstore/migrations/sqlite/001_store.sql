-- Times are Unix milliseconds, and 0 is none.

-- +goose Up
CREATE TABLE lots (
    id       TEXT    NOT NULL,
    epoch    INTEGER NOT NULL,
    seq      INTEGER NOT NULL,
    owner    TEXT    NOT NULL,
    clock    INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (id)
) WITHOUT ROWID;

CREATE TABLE lot_configs (
    lot  TEXT    NOT NULL,
    part INTEGER NOT NULL,
    body BLOB    NOT NULL,
    PRIMARY KEY (lot, part)
);

CREATE TABLE reservations (
    id              TEXT    NOT NULL,
    lot             TEXT    NOT NULL,
    driver          TEXT    NOT NULL,
    code            TEXT    NOT NULL,
    created_at      INTEGER NOT NULL,
    slot            TEXT    NOT NULL,
    state           TEXT    NOT NULL,
    reason          TEXT    NOT NULL,
    start_at        INTEGER NOT NULL,
    end_at          INTEGER NOT NULL,
    expires_at      INTEGER NOT NULL,
    amount          INTEGER NOT NULL,
    paid            INTEGER NOT NULL,
    refunded        INTEGER NOT NULL,
    currency        TEXT    NOT NULL,
    plate           TEXT    NOT NULL,
    version         INTEGER NOT NULL,
    entered_at      INTEGER NOT NULL,
    ended_at        INTEGER NOT NULL,
    guest_address   TEXT    NOT NULL,
    paid_until      INTEGER NOT NULL,
    blocked_moves   INTEGER NOT NULL,
    no_show_minutes INTEGER NOT NULL,
    wish            TEXT    NOT NULL,
    payment_count   INTEGER NOT NULL,
    plate_key       TEXT    NOT NULL,
    seq             INTEGER NOT NULL,
    PRIMARY KEY (id)
) WITHOUT ROWID;
CREATE INDEX reservations_by_end ON reservations (lot, ended_at);

CREATE TABLE payments (
    id          TEXT    NOT NULL,
    reservation TEXT    NOT NULL,
    lot         TEXT    NOT NULL,
    created_at  INTEGER NOT NULL,
    state       TEXT    NOT NULL,
    amount      INTEGER NOT NULL,
    currency    TEXT    NOT NULL,
    refunded    INTEGER NOT NULL,
    refunds     INTEGER NOT NULL,
    start_at    INTEGER NOT NULL,
    end_at      INTEGER NOT NULL,
    deadline    INTEGER NOT NULL,
    settled_at  INTEGER NOT NULL,
    PRIMARY KEY (id)
) WITHOUT ROWID;
CREATE INDEX payments_by_state ON payments (state);
CREATE INDEX payments_by_reservation ON payments (reservation);
CREATE INDEX payments_by_settlement ON payments (lot, settled_at);

CREATE TABLE refunds (
    id           TEXT    NOT NULL,
    payment      TEXT    NOT NULL,
    lot          TEXT    NOT NULL,
    amount       INTEGER NOT NULL,
    currency     TEXT    NOT NULL,
    reason       TEXT    NOT NULL,
    created_at   INTEGER NOT NULL,
    state        TEXT    NOT NULL DEFAULT 'pending',
    provider_ref TEXT    NOT NULL DEFAULT '',
    attempts     INTEGER NOT NULL DEFAULT 0,
    next_try_at  INTEGER NOT NULL DEFAULT 0,
    finished_at  INTEGER NOT NULL DEFAULT 0,
    detail       TEXT    NOT NULL DEFAULT '',
    PRIMARY KEY (id)
) WITHOUT ROWID;
CREATE INDEX refunds_by_payment ON refunds (payment);
CREATE INDEX refunds_by_creation ON refunds (lot, created_at);
CREATE INDEX refunds_by_next_try ON refunds (state, next_try_at);

CREATE TABLE receipts (
    driver      TEXT    NOT NULL,
    digest      BLOB    NOT NULL,
    fingerprint INTEGER NOT NULL,
    reservation TEXT    NOT NULL,
    answer      TEXT    NOT NULL,
    recorded_at INTEGER NOT NULL,
    PRIMARY KEY (driver, digest)
) WITHOUT ROWID;

CREATE TABLE closures (
    lot      TEXT    NOT NULL,
    id       TEXT    NOT NULL,
    slots    TEXT    NOT NULL,
    zone     TEXT    NOT NULL,
    level    TEXT    NOT NULL,
    start_at INTEGER NOT NULL,
    end_at   INTEGER NOT NULL,
    note     TEXT    NOT NULL,
    PRIMARY KEY (lot, id)
) WITHOUT ROWID;

CREATE TABLE readings (
    lot      TEXT    NOT NULL,
    slot     TEXT    NOT NULL,
    occupied INTEGER NOT NULL,
    read_at  INTEGER NOT NULL,
    since    INTEGER NOT NULL,
    PRIMARY KEY (lot, slot)
) WITHOUT ROWID;

CREATE TABLE compensations (
    lot          TEXT    NOT NULL,
    seq          INTEGER NOT NULL,
    ordinal      INTEGER NOT NULL,
    reservation  TEXT    NOT NULL,
    action       TEXT    NOT NULL,
    triggered_by TEXT    NOT NULL,
    recorded_at  INTEGER NOT NULL,
    due_at       INTEGER NOT NULL,
    PRIMARY KEY (lot, seq, ordinal)
) WITHOUT ROWID;
CREATE INDEX compensations_by_reservation ON compensations (reservation);

CREATE TABLE actions (
    lot         TEXT    NOT NULL,
    seq         INTEGER NOT NULL,
    ordinal     INTEGER NOT NULL,
    recorded_at INTEGER NOT NULL,
    operator    TEXT    NOT NULL,
    kind        TEXT    NOT NULL,
    target      TEXT    NOT NULL,
    detail      TEXT    NOT NULL,
    plate       TEXT    NOT NULL,
    PRIMARY KEY (lot, seq, ordinal)
) WITHOUT ROWID;
CREATE INDEX actions_by_time ON actions (lot, recorded_at);

-- AUTOINCREMENT never reuses an id, so a relay cannot delete a row that it has not sent.
CREATE TABLE outbox (
    id           INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    lot          TEXT    NOT NULL,
    due_at       INTEGER NOT NULL,
    reservations TEXT    NOT NULL
);

CREATE TABLE settings (
    name  TEXT    NOT NULL,
    value TEXT    NOT NULL,
    PRIMARY KEY (name)
) WITHOUT ROWID;
