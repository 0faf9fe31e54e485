package server

import (
	"log/slog"
	"net/http"

	"countersign/engine"
	"countersign/internal/incident"
)

// mountExports streams the files that signed links describe.
func mountExports(mux *http.ServeMux, e *engine.Engine) {
	mux.HandleFunc("GET "+engine.ExportPath+"{name}", func(w http.ResponseWriter, r *http.Request) {
		export, err := e.OpenExport(r.Context(), r.URL)
		if err != nil {
			incident.Respond(w, r, err)
			return
		}
		header := w.Header()
		header.Set("Content-Type", export.Format.ContentType())
		header.Set("Content-Disposition", `attachment; filename="`+r.PathValue("name")+`"`)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		if r.Method == http.MethodHead {
			return
		}
		if err := export.Write(r.Context(), w); err != nil {
			if r.Context().Err() == nil {
				slog.WarnContext(r.Context(), "an export failed", "error", err)
			}
			// Only a broken connection tells the client that the file is not whole.
			panic(http.ErrAbortHandler)
		}
	})
}
