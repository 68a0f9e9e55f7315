-- What was asked of a payment provider, and what it answered.

-- +goose Up
CREATE TABLE IF NOT EXISTS checkouts (
    payment       VARBINARY(100)  NOT NULL,
    provider      VARBINARY(32)   NOT NULL,
    amount        BIGINT          NOT NULL,
    currency      VARBINARY(32)   NOT NULL,
    origin        VARBINARY(512)  NOT NULL,
    return_path   VARBINARY(512)  NOT NULL,
    created_at    BIGINT          NOT NULL,
    deadline      BIGINT          NOT NULL, -- as first asked
    provider_ref  VARBINARY(255)  NOT NULL DEFAULT '',
    url           VARBINARY(4096) NOT NULL DEFAULT '',
    qr            VARBINARY(4096) NOT NULL DEFAULT '',
    payable_until BIGINT          NOT NULL DEFAULT 0,
    refusal       VARBINARY(1024) NOT NULL DEFAULT '',
    closed_at     BIGINT          NOT NULL DEFAULT 0,
    planned_for   BIGINT          NOT NULL, -- the payment's deadline when next_check_at was chosen
    next_check_at BIGINT          NOT NULL, -- 0 once no money can arrive
    version       BIGINT          NOT NULL DEFAULT 0,
    detail        VARBINARY(1024) NOT NULL DEFAULT '',
    PRIMARY KEY (payment),
    KEY checkouts_by_next_check (next_check_at),
    FOREIGN KEY (payment) REFERENCES payments (id) ON DELETE CASCADE
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS payment_events (
    payment     VARBINARY(100)  NOT NULL,
    status      VARBINARY(32)   NOT NULL,
    amount      BIGINT          NOT NULL,
    currency    VARBINARY(32)   NOT NULL,
    charge      VARBINARY(255)  NOT NULL,
    source      VARBINARY(32)   NOT NULL,
    received_at BIGINT          NOT NULL,
    next_try_at BIGINT          NOT NULL, -- 0 once the lot knows
    detail      VARBINARY(1024) NOT NULL DEFAULT '',
    PRIMARY KEY (payment, status),
    KEY payment_events_by_next_try (next_try_at),
    FOREIGN KEY (payment) REFERENCES payments (id) ON DELETE CASCADE
) ENGINE = InnoDB;
