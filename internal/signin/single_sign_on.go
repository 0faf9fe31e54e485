package signin

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"countersign/domain/fault"
	"countersign/engine"
	"countersign/internal/incident"
	"countersign/internal/sso"
)

// attemptLifetime is how long someone may take at the identity provider.
const attemptLifetime = 15 * time.Minute

// ownPage matches the paths that a browser cannot take for another host's, and that fit in a cookie.
var ownPage = regexp.MustCompile(`^/[^/\\\s\pC][^\\\s\pC]{0,900}$`)

// MountSingleSignOn adds the routes by which a browser signs in at the identity provider, if there
// is one. They end in the cookie that [MountSession] would set.
func MountSingleSignOn(mux *http.ServeMux, e *engine.Engine) {
	if link := e.SingleSignOn().Link(); link != nil {
		routes := singleSignOn{e, link.URL}
		mux.Handle("GET "+sso.BeginPath, redirecting(routes.begin))
		mux.Handle("GET "+sso.CallbackPath, redirecting(routes.finish))
	}
}

type singleSignOn struct {
	engine *engine.Engine
	// url stands in for the Origin header, which a browser does not send when it follows a link.
	url string
}

func (s singleSignOn) begin(w http.ResponseWriter, r *http.Request) (string, error) {
	attempt, page, err := s.engine.SingleSignOn().Begin(r.Context())
	if err != nil {
		return "", err
	}
	cookie := s.attemptCookie(attemptLifetime)
	cookie.Value = url.Values{
		"state": {attempt.State}, "nonce": {attempt.Nonce}, "verifier": {attempt.Verifier},
		"next": {ownPageOrHome(r.URL.Query().Get("next"))},
	}.Encode()
	http.SetCookie(w, cookie)
	return page, nil
}

func (s singleSignOn) finish(w http.ResponseWriter, r *http.Request) (string, error) {
	spent := s.attemptCookie(-time.Second)
	http.SetCookie(w, spent)
	var kept url.Values
	if cookie, err := r.Cookie(spent.Name); err == nil {
		kept, _ = url.ParseQuery(cookie.Value) // What is damaged matches no state.
	}
	attempt := sso.Attempt{State: kept.Get("state"), Nonce: kept.Get("nonce"), Verifier: kept.Get("verifier")}
	session, err := s.engine.FinishSingleSignOn(r.Context(), attempt, r.URL.Query())
	if err != nil {
		return "", err
	}
	cookie := emptyCookie(s.url)
	cookie.Value, cookie.Expires = session.Secret, session.ExpiresAt
	http.SetCookie(w, cookie)
	return ownPageOrHome(kept.Get("next")), nil
}

// attemptCookie is lax, as it has to come back with a link from the provider's site.
func (s singleSignOn) attemptCookie(lifetime time.Duration) *http.Cookie {
	cookie := emptyCookie(s.url)
	cookie.Name += "-sso"
	cookie.SameSite, cookie.MaxAge = http.SameSiteLaxMode, int(lifetime.Seconds())
	return cookie
}

func ownPageOrHome(path string) string {
	if ownPage.MatchString(path) {
		return path
	}
	return "/"
}

// redirecting sends the browser where step says, or tells its user in plain text what went wrong.
func redirecting(step func(http.ResponseWriter, *http.Request) (string, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		page, err := step(w, r)
		if err == nil {
			w.Header().Set("Location", page)
			w.WriteHeader(http.StatusSeeOther)
			return
		}
		refusal, status := incident.Report(r.Context(), err), http.StatusServiceUnavailable
		if refusal.Code == fault.Unauthenticated {
			status = http.StatusForbidden
		}
		http.Error(w, fmt.Sprintf("You are not signed in: %s.", refusal.Message), status)
	}
}
