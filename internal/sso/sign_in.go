package sso

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net/http"
	"net/url"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"countersign/domain/fault"
)

// Where a browser begins to sign in, and where the provider sends it back to.
const (
	BeginPath    = "/sso"
	CallbackPath = "/sso/callback"
)

// Attempt is the secrets of one signing in. The browser keeps them, so any node can finish it.
type Attempt struct{ State, Nonce, Verifier string }

// Link is how a sign-in page offers the provider.
type Link struct{ Name, URL string }

// Link returns nil if people cannot sign in through p, which may itself be nil.
func (p *Provider) Link() *Link {
	if p == nil || p.config.ClientID == "" {
		return nil
	}
	return &Link{p.config.Name, p.config.PublicURL + BeginPath}
}

// Begin returns a new attempt, and the provider's page to send the browser to.
func (p *Provider) Begin(ctx context.Context) (attempt Attempt, page string, err error) {
	client, err := p.client(ctx)
	if err != nil {
		return attempt, "", err
	}
	attempt = Attempt{State: rand.Text(), Nonce: rand.Text(), Verifier: oauth2.GenerateVerifier()}
	return attempt, client.AuthCodeURL(attempt.State, oidc.Nonce(attempt.Nonce), oauth2.S256ChallengeOption(attempt.Verifier)), nil
}

// Finish returns who signed in, given the query with which the provider sent the browser back.
func (p *Provider) Finish(ctx context.Context, attempt Attempt, answer url.Values) (Identity, error) {
	if !sameSecret(attempt.State, answer.Get("state")) {
		return Identity{}, refused("this sign-in took too long, or began in another browser; start again")
	}
	if answer.Has("error") {
		return Identity{}, refused("the identity provider refused: %.64q", answer.Get("error"))
	}
	raw, err := p.redeem(ctx, answer.Get("code"), attempt.Verifier)
	if err != nil {
		return Identity{}, err
	}
	token, err := p.verify(ctx, raw, p.config.ClientID)
	if err != nil {
		return Identity{}, err
	}
	if !sameSecret(attempt.Nonce, token.Nonce) {
		return Identity{}, refused("the identity provider answered for another sign-in; start again")
	}
	return p.identityOf(token)
}

// redeem trades a code for an ID token.
func (p *Provider) redeem(ctx context.Context, code, verifier string) (string, error) {
	client, err := p.client(ctx)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	tokens, err := client.Exchange(ctx, code, oauth2.VerifierOption(verifier))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.Response.StatusCode < http.StatusInternalServerError {
		// The cause tells the operator of a wrong client secret.
		return "", &fault.Error{Code: fault.Unauthenticated, Message: "the identity provider did not confirm this sign-in; start again", Cause: err}
	}
	if err != nil {
		return "", unavailable(err)
	}
	raw, _ := tokens.Extra("id_token").(string)
	return raw, nil
}

func (p *Provider) client(ctx context.Context) (*oauth2.Config, error) {
	provider, err := p.discover(ctx)
	if err != nil {
		return nil, err
	}
	scopes := []string{oidc.ScopeOpenID}
	if p.config.Claim != "sub" {
		scopes = append(scopes, "profile", "email")
	}
	return &oauth2.Config{
		ClientID:     p.config.ClientID,
		ClientSecret: p.config.ClientSecret,
		Endpoint:     provider.endpoint,
		RedirectURL:  p.config.PublicURL + CallbackPath,
		Scopes:       scopes,
	}, nil
}

func sameSecret(own, given string) bool {
	return own != "" && subtle.ConstantTimeCompare([]byte(own), []byte(given)) == 1
}
