-- MySQL commits each DDL statement by itself, so each must be safe to repeat after a crash.
-- Keys and callers' text are binary: a collation would equate "a" with "A" or "a ".
-- Times are Unix milliseconds, and 0 is none.

-- +goose Up
CREATE TABLE IF NOT EXISTS lots (
    id       VARBINARY(63)  NOT NULL,
    epoch    BIGINT         NOT NULL,
    seq      BIGINT         NOT NULL,
    owner    VARBINARY(255) NOT NULL,
    clock    BIGINT         NOT NULL,
    revision BIGINT         NOT NULL,
    PRIMARY KEY (id)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS lot_configs (
    lot  VARBINARY(63) NOT NULL,
    part BIGINT        NOT NULL,
    body MEDIUMBLOB    NOT NULL,
    PRIMARY KEY (lot, part)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS reservations (
    id              VARBINARY(100)  NOT NULL,
    lot             VARBINARY(63)   NOT NULL,
    driver          VARBINARY(255)  NOT NULL,
    code            VARBINARY(64)   NOT NULL,
    created_at      BIGINT          NOT NULL,
    slot            VARBINARY(256)  NOT NULL,
    state           VARBINARY(32)   NOT NULL,
    reason          VARBINARY(64)   NOT NULL,
    start_at        BIGINT          NOT NULL,
    end_at          BIGINT          NOT NULL,
    expires_at      BIGINT          NOT NULL,
    amount          BIGINT          NOT NULL,
    paid            BIGINT          NOT NULL,
    refunded        BIGINT          NOT NULL,
    currency        VARBINARY(32)   NOT NULL,
    plate           VARBINARY(128)  NOT NULL,
    version         BIGINT          NOT NULL,
    entered_at      BIGINT          NOT NULL,
    ended_at        BIGINT          NOT NULL,
    guest_address   VARBINARY(64)   NOT NULL,
    paid_until      BIGINT          NOT NULL,
    blocked_moves   BIGINT          NOT NULL,
    no_show_minutes BIGINT          NOT NULL,
    wish            VARBINARY(4096) NOT NULL,
    payment_count   BIGINT          NOT NULL,
    plate_key       VARBINARY(1056) NOT NULL, -- NFKC can turn one character into 33 bytes
    seq             BIGINT          NOT NULL,
    PRIMARY KEY (id),
    KEY reservations_by_end (lot, ended_at)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS payments (
    id          VARBINARY(100) NOT NULL,
    reservation VARBINARY(100) NOT NULL,
    lot         VARBINARY(63)  NOT NULL,
    created_at  BIGINT         NOT NULL,
    state       VARBINARY(32)  NOT NULL,
    amount      BIGINT         NOT NULL,
    currency    VARBINARY(32)  NOT NULL,
    refunded    BIGINT         NOT NULL,
    refunds     BIGINT         NOT NULL,
    start_at    BIGINT         NOT NULL,
    end_at      BIGINT         NOT NULL,
    deadline    BIGINT         NOT NULL,
    settled_at  BIGINT         NOT NULL,
    PRIMARY KEY (id),
    KEY payments_by_state (state),
    KEY payments_by_reservation (reservation),
    KEY payments_by_settlement (lot, settled_at)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS refunds (
    id           VARBINARY(100)  NOT NULL,
    payment      VARBINARY(100)  NOT NULL,
    lot          VARBINARY(63)   NOT NULL,
    amount       BIGINT          NOT NULL,
    currency     VARBINARY(32)   NOT NULL,
    reason       VARBINARY(255)  NOT NULL,
    created_at   BIGINT          NOT NULL,
    state        VARBINARY(32)   NOT NULL DEFAULT 'pending',
    provider_ref VARBINARY(255)  NOT NULL DEFAULT '',
    attempts     BIGINT          NOT NULL DEFAULT 0,
    next_try_at  BIGINT          NOT NULL DEFAULT 0,
    finished_at  BIGINT          NOT NULL DEFAULT 0,
    detail       VARBINARY(4096) NOT NULL DEFAULT '',
    PRIMARY KEY (id),
    KEY refunds_by_payment (payment),
    KEY refunds_by_creation (lot, created_at),
    KEY refunds_by_next_try (state, next_try_at)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS receipts (
    driver      VARBINARY(255)  NOT NULL,
    digest      VARBINARY(16)   NOT NULL,
    fingerprint BIGINT          NOT NULL,
    reservation VARBINARY(100)  NOT NULL,
    answer      VARBINARY(2048) NOT NULL,
    recorded_at BIGINT          NOT NULL,
    PRIMARY KEY (driver, digest)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS closures (
    lot      VARBINARY(63)   NOT NULL,
    id       VARBINARY(256)  NOT NULL,
    slots    LONGBLOB        NOT NULL,
    zone     VARBINARY(256)  NOT NULL,
    level    VARBINARY(256)  NOT NULL,
    start_at BIGINT          NOT NULL,
    end_at   BIGINT          NOT NULL,
    note     VARBINARY(2048) NOT NULL,
    PRIMARY KEY (lot, id)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS readings (
    lot      VARBINARY(63)  NOT NULL,
    slot     VARBINARY(256) NOT NULL,
    occupied BOOLEAN        NOT NULL,
    read_at  BIGINT         NOT NULL,
    since    BIGINT         NOT NULL,
    PRIMARY KEY (lot, slot)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS compensations (
    lot          VARBINARY(63)  NOT NULL,
    seq          BIGINT         NOT NULL,
    ordinal      BIGINT         NOT NULL,
    reservation  VARBINARY(100) NOT NULL,
    action       VARBINARY(32)  NOT NULL,
    triggered_by VARBINARY(32)  NOT NULL,
    recorded_at  BIGINT         NOT NULL,
    due_at       BIGINT         NOT NULL,
    PRIMARY KEY (lot, seq, ordinal),
    KEY compensations_by_reservation (reservation)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS actions (
    lot         VARBINARY(63)   NOT NULL,
    seq         BIGINT          NOT NULL,
    ordinal     BIGINT          NOT NULL,
    recorded_at BIGINT          NOT NULL,
    operator    VARBINARY(255)  NOT NULL,
    kind        VARBINARY(64)   NOT NULL,
    target      VARBINARY(256)  NOT NULL,
    detail      VARBINARY(2048) NOT NULL,
    plate       VARBINARY(128)  NOT NULL,
    PRIMARY KEY (lot, seq, ordinal),
    KEY actions_by_time (lot, recorded_at)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS outbox (
    id           BIGINT        NOT NULL AUTO_INCREMENT,
    lot          VARBINARY(63) NOT NULL,
    due_at       BIGINT        NOT NULL,
    reservations MEDIUMBLOB    NOT NULL,
    PRIMARY KEY (id)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS settings (
    name  VARBINARY(255) NOT NULL,
    value MEDIUMBLOB     NOT NULL,
    PRIMARY KEY (name)
) ENGINE = InnoDB;
