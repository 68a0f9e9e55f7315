FROM node:22-alpine AS pages
WORKDIR /src/web
COPY web/package.json web/package-lock.json ./
RUN npm ci --no-audit --no-fund
COPY web ./
RUN npm run build

FROM golang:1.26-alpine AS server
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
COPY --from=pages /src/web/dist web/dist
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /parklock ./cmd/parklock

FROM alpine:3.22
RUN adduser -D -H -u 10001 parklock && install -d -o parklock -m 700 /data
COPY --from=server /parklock /usr/local/bin/parklock
USER 10001
WORKDIR /data
VOLUME /data
ENV PARKLOCK_LISTEN=0.0.0.0:8080 PARKLOCK_DATA=/data
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=3s --start-period=60s CMD ["wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["parklock"]
CMD ["serve"]
