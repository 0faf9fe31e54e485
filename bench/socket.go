package main

import (
	"bytes"
	"context"
	"fmt"

	"github.com/coder/websocket"
)

// socket is a WebSocket with one subscription.
type socket struct{ conn *websocket.Conn }

// subscribe opens a socket, which closes when ctx ends during a read.
func (s *session) subscribe(ctx context.Context, user, operation string) (socket, error) {
	//nolint:bodyclose // The library owns the response's body.
	conn, _, err := websocket.Dial(ctx, "ws://"+s.node.server.address+"/graphql",
		&websocket.DialOptions{Subprotocols: []string{"graphql-transport-ws"}})
	if err != nil {
		return socket{}, err
	}
	opened := socket{conn}
	if err := opened.send(ctx, `{"type":"connection_init","payload":{"Authorization":"Bearer %s","actAs":%q}}`, s.token, user); err != nil {
		return opened, err
	}
	if _, _, err := conn.Read(ctx); err != nil {
		return opened, err
	}
	return opened, opened.send(ctx, `{"id":"1","type":"subscribe","payload":%s}`, s.encode(operation, nil))
}

// firstEvent times a subscription from connecting until its first event.
func (s *session) firstEvent(ctx context.Context, user, format string, args ...any) {
	operation := "subscription { " + fmt.Sprintf(format, args...) + " }"
	s.attempt(operation, func() error {
		ctx, cancel := context.WithTimeout(ctx, requestTimeout)
		defer cancel()
		socket, err := s.subscribe(ctx, user, operation)
		if err != nil {
			return err
		}
		defer socket.conn.CloseNow() //nolint:errcheck // It has served.
		_, err = socket.next(ctx)
		return err
	})
}

func (s socket) send(ctx context.Context, format string, args ...any) error {
	return s.conn.Write(ctx, websocket.MessageText, fmt.Appendf(nil, format, args...))
}

// next returns the next event, and answers pings until then.
func (s socket) next(ctx context.Context) ([]byte, error) {
	for {
		_, message, err := s.conn.Read(ctx)
		switch {
		case err != nil:
			return nil, err
		case bytes.Contains(message, []byte(`"type":"ping"`)):
			if err := s.send(ctx, `{"type":"pong"}`); err != nil {
				return nil, err
			}
		case !bytes.Contains(message, []byte(`"type":"next"`)) || bytes.Contains(message, []byte(`"errors":`)):
			return nil, fmt.Errorf("the subscription ended with %.300s", message)
		default:
			return message, nil
		}
	}
}
