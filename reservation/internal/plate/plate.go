// Package plate compares number plates of any country.
package plate

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Key is the same for two ways of writing one plate: it ignores case, width,
// and everything but letters, their marks and digits.
func Key(plate string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) {
			return unicode.ToUpper(r)
		}
		return -1
	}, norm.NFKC.String(plate))
}

var lookAlikes = strings.NewReplacer("O", "0", "Q", "0", "I", "1", "Z", "2", "S", "5", "B", "8")

// Shape is the same for two keys that a camera may confuse.
func Shape(key string) string { return lookAlikes.Replace(key) }
