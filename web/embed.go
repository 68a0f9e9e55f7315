// Package web holds the built pages. Their source is the TypeScript beside it.
package web

import (
	"embed"
	"io/fs"
)

// dist/.gitkeep lets this compile before the pages are built. Each build copies
// it back from public/.
//
//go:embed all:dist
var dist embed.FS

// Files returns the pages, with index.html at the root. built is false in a
// binary that was compiled before `npm run build`.
func Files() (files fs.FS, built bool) {
	files, err := fs.Sub(dist, "dist")
	if err != nil {
		return dist, false
	}
	_, err = fs.Stat(files, "index.html")
	return files, err == nil
}
