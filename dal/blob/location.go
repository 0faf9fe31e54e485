package blob

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

const (
	urlForm        = "s3://BUCKET/PREFIX?endpoint=http://HOST:PORT&region=REGION"
	amazonEndpoint = "https://s3.amazonaws.com"
)

// location is a parsed s3:// URL.
type location struct {
	bucket, prefix string
	host, region   string
	secure         bool
}

// parseLocation never quotes the URL in an error, as people put secrets into it.
func parseLocation(rawURL string) (location, error) {
	parsed, err := url.Parse(rawURL)
	if err != nil || parsed.Scheme != "s3" || parsed.Host == "" {
		return location{}, errors.New("the documents URL must look like " + urlForm)
	}
	if parsed.User != nil {
		return location{}, errors.New("the bucket's keys belong in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, not in its URL")
	}
	// An option that is dropped in silence would send the documents to Amazon instead.
	options, err := url.ParseQuery(parsed.RawQuery)
	if err != nil {
		return location{}, fmt.Errorf("the documents URL's options: %w", err)
	}
	for name := range options {
		if name != "endpoint" && name != "region" {
			return location{}, fmt.Errorf("the documents URL has the unknown option %q; it must look like %s", name, urlForm)
		}
	}
	endpoint, err := url.Parse(cmp.Or(options.Get("endpoint"), amazonEndpoint))
	if err != nil || !isOrigin(endpoint) {
		return location{}, errors.New("the documents URL's endpoint must look like http://HOST:PORT or https://HOST")
	}
	return location{
		bucket: parsed.Host,
		prefix: strings.Trim(parsed.Path, "/"),
		host:   endpoint.Host,
		region: options.Get("region"),
		secure: endpoint.Scheme == "https",
	}, nil
}

func isOrigin(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && strings.Trim(u.Path, "/") == ""
}
