// Package link checks web addresses.
package link

import "net/url"

// Valid reports whether text is an absolute http or https URL.
func Valid(text string) bool {
	u, err := url.Parse(text)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}
