package layout

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/unicode/norm"
)

var (
	// startsAsJSON looks past a comment or a code fence, so that the error is about that line.
	startsAsJSON   = regexp.MustCompile(`^\s*((//|/\*|#|\x60{3}).*\s+)*(\{\s*($|[^[:xdigit:]])|\[\s*[\[\]{"])`)
	startsAsMarkup = regexp.MustCompile(`^\s*<[?!a-zA-Z]`)
	lineEnds       = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// decode returns the file's text, without a byte-order mark and with \n for line ends.
func decode(file []byte, encodingName string) (string, error) {
	const saveAs = `save the sheet as "CSV UTF-8", or export the map layer as GeoJSON, and import that`
	if bytes.HasPrefix(file, []byte("PK\x03\x04")) || bytes.HasPrefix(file, []byte("\xd0\xcf\x11\xe0")) {
		return "", refuse("the file is a workbook (.xlsx, .xls, .ods) or an archive; %s", saveAs)
	}
	encodingName = cmp.Or(encodingName, "UTF-8")
	encoding, err := htmlindex.Get(encodingName)
	if err != nil {
		return "", refuse("--encoding %.40q is not known; use a name such as gbk, big5, shift_jis, windows-1252 or utf-16", encodingName)
	}
	decoded, err := encoding.NewDecoder().Bytes(file)
	if err != nil {
		return "", refuse("the file is not %s text; name its encoding with --encoding", encodingName)
	}
	text := lineEnds.Replace(strings.TrimLeft(string(decoded), "\ufeff"))
	if strings.ContainsRune(text, 0) {
		return "", refuse(`the file is not %s text; if it was saved as "Unicode text", add --encoding utf-16; otherwise %s`, encodingName, saveAs)
	}
	// Decoders put U+FFFD in place of what they cannot read.
	if at := strings.IndexRune(text, utf8.RuneError); at >= 0 {
		return "", refuse(`line %d is not %s text; name the file's encoding with --encoding (such as gbk or windows-1252), or save it as "CSV UTF-8"`, lineAt(text, at), encodingName)
	}
	if startsAsMarkup.MatchString(text) {
		return "", refuse("the file is XML or HTML; %s", saveAs)
	}
	return text, nil
}

func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(max(offset, 0), len(text))], "\n")
}

// tidy removes the differences that nobody can see in a cell, so that they
// cannot split one zone into two.
func tidy(cell string) string {
	cell = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Join_Control, r) {
			return -1
		}
		return r
	}, cell)
	return norm.NFC.String(strings.Join(strings.Fields(cell), " "))
}

// fold reduces a header or a word to its letters and digits in lower case, so
// that "Bay No." matches "bay_no".
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(name))
}
