package server

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// edge knows what lies between a caller and this node: proxies, and the browser's origin.
type edge struct {
	proxies   []*net.IPNet
	clientIP  echo.IPExtractor
	origins   []string // lower-case patterns
	publicURL string
}

func newEdge(options Options) (*edge, error) {
	e := &edge{clientIP: echo.ExtractIPDirect(), publicURL: strings.TrimSuffix(options.PublicURL, "/")}
	// Echo would trust every private address unasked.
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range options.TrustedProxies {
		if one, err := netip.ParseAddr(proxy); err == nil {
			proxy = netip.PrefixFrom(one, one.BitLen()).String()
		}
		_, network, err := net.ParseCIDR(proxy)
		if err != nil {
			return nil, fmt.Errorf("trusted proxy %q must be an address or a CIDR range", proxy)
		}
		e.proxies, trust = append(e.proxies, network), append(trust, echo.TrustIPRange(network))
		e.clientIP = echo.ExtractIPFromXFFHeader(trust...)
	}
	if e.publicURL != "" {
		if u, err := url.Parse(e.publicURL); err != nil || u.Host == "" || e.publicURL != "http://"+u.Host && e.publicURL != "https://"+u.Host {
			return nil, fmt.Errorf("public URL %q must be like https://park.example, without a path", options.PublicURL)
		}
		e.origins = append(e.origins, strings.ToLower(e.publicURL))
	}
	for _, origin := range options.Origins {
		pattern := strings.ToLower(strings.TrimSuffix(origin, "/"))
		if _, host, _ := strings.Cut(pattern, "://"); pattern != "*" && (host == "" || strings.Contains(host, "/")) {
			return nil, fmt.Errorf("origin %q must be like https://app.example or https://*.example, or be *", origin)
		}
		e.origins = append(e.origins, pattern)
	}
	return e, nil
}

func (e *edge) caller(r *http.Request) *caller {
	return &caller{address: e.address(r), origin: e.origin(r)}
}

// address counts a whole IPv6 /64 as one, since any subscriber has that many.
func (e *edge) address(r *http.Request) string {
	ip, err := netip.ParseAddr(e.clientIP(r))
	if err != nil {
		return "unknown"
	}
	if ip = ip.Unmap(); ip.Is6() {
		return netip.PrefixFrom(ip, 64).Masked().String()
	}
	return ip.String()
}

// origin is where a payment sends its customer back to.
func (e *edge) origin(r *http.Request) string {
	switch {
	case e.publicURL != "":
		return e.publicURL
	case r.TLS != nil, r.Header.Get(echo.HeaderXForwardedProto) == "https" && e.proxied(r):
		return "https://" + r.Host
	default:
		return "http://" + r.Host
	}
}

func (e *edge) proxied(r *http.Request) bool {
	peer := net.ParseIP(echo.ExtractIPDirect()(r))
	return slices.ContainsFunc(e.proxies, func(proxy *net.IPNet) bool { return proxy.Contains(peer) })
}

// allows passes this server's own pages, the listed origins, and callers that are no browser.
func (e *edge) allows(r *http.Request) bool {
	origin := strings.ToLower(r.Header.Get(echo.HeaderOrigin))
	if _, host, _ := strings.Cut(origin, "://"); origin == "" || strings.EqualFold(host, r.Host) {
		return true
	}
	return slices.ContainsFunc(e.origins, func(pattern string) bool {
		matches, _ := path.Match(pattern, origin)
		return matches || pattern == origin || pattern == "*"
	})
}

// cors opens the API to the allowed origins. No cookie is ever used, so it allows no credentials.
func (e *edge) cors(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r, header := c.Request(), c.Response().Header()
		header.Add(echo.HeaderVary, echo.HeaderOrigin)
		origin := r.Header.Get(echo.HeaderOrigin)
		if origin == "" {
			return next(c)
		}
		header.Set(echo.HeaderAccessControlExposeHeaders, "Retry-After, ETag, Content-Disposition")
		if !e.allows(r) {
			return next(c)
		}
		header.Set(echo.HeaderAccessControlAllowOrigin, origin)
		if r.Method != http.MethodOptions {
			return next(c)
		}
		header.Set(echo.HeaderAccessControlAllowMethods, "GET, POST, PUT, DELETE")
		header.Set(echo.HeaderAccessControlAllowHeaders, "Authorization, Content-Type, Idempotency-Key, If-None-Match")
		header.Set(echo.HeaderAccessControlMaxAge, "3600")
		return c.NoContent(http.StatusNoContent)
	}
}

// anyOrigin opens a public GET to every site.
func anyOrigin(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set(echo.HeaderAccessControlAllowOrigin, "*")
		return next(c)
	}
}
