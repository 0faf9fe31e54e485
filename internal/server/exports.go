package server

import (
	"log/slog"
	"net/http"
	"time"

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
		if err := export.Write(r.Context(), pacedResponse{w}); err != nil {
			if r.Context().Err() == nil {
				slog.WarnContext(r.Context(), "an export failed", "error", err)
			}
			// Only a broken connection tells the client that the file is not whole.
			panic(http.ErrAbortHandler)
		}
	})
}

// pacedResponse drops a client that stops reading, for whom an export would hold its page for ever.
type pacedResponse struct{ http.ResponseWriter }

func (p pacedResponse) Write(content []byte) (int, error) {
	if err := http.NewResponseController(p.ResponseWriter).SetWriteDeadline(time.Now().Add(transferPatience)); err != nil {
		return 0, err
	}
	return p.ResponseWriter.Write(content)
}
