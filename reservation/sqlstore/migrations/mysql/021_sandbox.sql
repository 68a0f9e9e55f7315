-- The sandbox provider's own ledger.

-- +goose Up
CREATE TABLE IF NOT EXISTS sandbox_checkouts (
    payment       VARBINARY(100)  NOT NULL,
    token         VARBINARY(64)   NOT NULL,
    amount        BIGINT          NOT NULL,
    currency      VARBINARY(32)   NOT NULL,
    return_url    VARBINARY(1024) NOT NULL,
    payable_until BIGINT          NOT NULL,
    state         VARBINARY(32)   NOT NULL,
    refunded      BIGINT          NOT NULL DEFAULT 0,
    PRIMARY KEY (payment),
    UNIQUE KEY sandbox_checkouts_by_token (token),
    FOREIGN KEY (payment) REFERENCES payments (id) ON DELETE CASCADE
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS sandbox_refunds (
    id      VARBINARY(255) NOT NULL,
    payment VARBINARY(100) NOT NULL,
    amount  BIGINT         NOT NULL,
    PRIMARY KEY (id),
    KEY sandbox_refunds_by_payment (payment),
    FOREIGN KEY (payment) REFERENCES payments (id) ON DELETE CASCADE
) ENGINE = InnoDB;
