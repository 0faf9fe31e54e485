package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http/httputil"
	"strconv"
	"time"
)

const requestTimeout = time.Minute

// request is one HTTP call with a body, or with none.
type request struct {
	method, path, token, body string
	// actAs is the user for whom an act-as token speaks.
	actAs string
	// contentType is that of JSON if it is empty.
	contentType string
}

func get(path string) request { return request{method: "GET", path: path} }

func post(path, body string) request { return request{method: "POST", path: path, body: body} }

// conn is a keep-alive HTTP/1.1 connection. The driver shares its cores with the servers that it
// measures, and net/http's client would take several times as much of them.
type conn struct {
	address  string
	socket   net.Conn
	reader   *bufio.Reader
	out      []byte
	response bytes.Buffer
}

// do returns the body of a 2xx response, which is valid until the next call. After any error, the
// next call connects again.
func (c *conn) do(r request) ([]byte, error) {
	head, err := c.roundTrip(r)
	if err == nil && head.status/100 != 2 {
		err = fmt.Errorf("status %d: %.300s", head.status, c.response.Bytes())
	}
	if err != nil || head.closing {
		c.close()
	}
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", r.method, r.path, err)
	}
	return c.response.Bytes(), nil
}

func (c *conn) close() {
	if c.socket != nil {
		_ = c.socket.Close()
		c.socket = nil
	}
}

func (c *conn) roundTrip(r request) (responseHead, error) {
	if err := c.send(r); err != nil {
		return responseHead{}, err
	}
	head, err := c.readHead()
	if err != nil {
		return head, err
	}
	c.response.Reset()
	if !head.chunked {
		_, err = io.CopyN(&c.response, c.reader, head.length)
		return head, err
	}
	if _, err = c.response.ReadFrom(httputil.NewChunkedReader(c.reader)); err == nil {
		_, err = c.reader.Discard(len("\r\n"))
	}
	return head, err
}

func (c *conn) send(r request) error {
	if c.socket == nil {
		socket, err := net.DialTimeout("tcp", c.address, requestTimeout)
		if err != nil {
			return err
		}
		c.socket, c.reader = socket, bufio.NewReader(socket)
	}
	c.out = fmt.Appendf(c.out[:0], "%s %s HTTP/1.1\r\nHost: %s\r\n", r.method, r.path, c.address)
	if r.token != "" {
		c.out = fmt.Appendf(c.out, "Authorization: Bearer %s\r\n", r.token)
	}
	if r.actAs != "" {
		c.out = fmt.Appendf(c.out, "Countersign-Act-As: %s\r\n", r.actAs)
	}
	c.out = fmt.Appendf(c.out, "Content-Type: %s\r\nContent-Length: %d\r\n\r\n%s", cmp.Or(r.contentType, "application/json"), len(r.body), r.body)
	if err := c.socket.SetDeadline(time.Now().Add(requestTimeout)); err != nil {
		return err
	}
	_, err := c.socket.Write(c.out)
	return err
}

type responseHead struct {
	status           int
	length           int64
	chunked, closing bool
}

func (c *conn) readHead() (head responseHead, err error) {
	line, err := c.reader.ReadSlice('\n')
	if err != nil {
		return head, err
	}
	_, status, _ := bytes.Cut(line, []byte(" "))
	status, _, _ = bytes.Cut(status, []byte(" "))
	head.status, err = strconv.Atoi(string(status))
	for err == nil {
		line, err = c.reader.ReadSlice('\n')
		name, value, isHeader := bytes.Cut(line, []byte(":"))
		if !isHeader {
			break
		}
		switch value = bytes.TrimSpace(value); string(name) {
		case "Content-Length":
			head.length, err = strconv.ParseInt(string(value), 10, 64)
		case "Transfer-Encoding":
			head.chunked = true
		case "Connection":
			head.closing = string(value) == "close"
		}
	}
	return head, err
}
