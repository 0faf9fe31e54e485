package main

import (
	"context"
	"fmt"
	"net"
	"net/url"
	"os/exec"
	"strings"
)

// peer is another engine, as peers/run starts it. None of them checks credentials.
type peer struct {
	calls
	// readyPath answers with readyText once the workflow is published.
	readyPath, readyText string
	// completedRows is a table, and a condition on it that holds for the instances that ended.
	completedRows string
}

var peers = map[string]peer{
	"warmflow": {warmFlow{}, "/published", "true", "flow_instance WHERE flow_status = '8'"},
	"camunda":  {camunda{}, "/engine-rest/process-definition", "approval", "ACT_HI_PROCINST WHERE END_TIME_ IS NOT NULL"},
	"flowable": {flowable{}, "/process-api/repository/process-definitions", "approval", "ACT_HI_PROCINST WHERE END_TIME_ IS NOT NULL"},
}

// enterPeer launches the peer NAME on an empty database, or joins the one running at NAME=URL.
func enterPeer(ctx context.Context, lab *lab, nameAndURL string) (*contender, error) {
	name, rawURL, running := strings.Cut(nameAndURL, "=")
	p, ok := peers[name]
	if !ok {
		return nil, fmt.Errorf("no peer is called %q: there are warmflow, camunda and flowable", name)
	}
	c := &contender{name: name, calls: p.calls, server: &server{readyPath: p.readyPath, readyText: p.readyText}}
	c.completed = func(ctx context.Context) (count int, err error) {
		err = lab.mysql.QueryRowContext(ctx, "SELECT COUNT(*) FROM "+lab.databaseName(name)+"."+p.completedRows).Scan(&count)
		return count, err
	}
	if !running {
		return c, launchPeer(ctx, lab, c)
	}
	location, err := url.Parse(rawURL)
	if err != nil || location.Scheme != "http" || location.Port() == "" {
		return nil, fmt.Errorf("a running peer is given as NAME=http://HOST:PORT, not %q", nameAndURL)
	}
	c.server.address = location.Host
	return c, c.server.checkReady()
}

func launchPeer(ctx context.Context, lab *lab, c *contender) error {
	database, err := lab.freshDatabase(ctx, c.name)
	if err != nil {
		return err
	}
	addresses, err := freeAddresses(1)
	if err != nil {
		return err
	}
	c.server.address = addresses[0]
	_, port, err := net.SplitHostPort(c.server.address)
	if err != nil {
		return err
	}
	c.server.command = func() *exec.Cmd { return exec.Command("bench/peers/run", c.name, port, lab.mysqlPort, database) }
	return lab.launch(ctx, c.server)
}

type warmFlow struct{}

func (warmFlow) start(user string) request {
	return post("/start?user="+user, `{"amount":`+amount+`,"city":"`+city+`","reason":"`+reason+`"}`)
}

func (warmFlow) inbox(user string) request { return get("/inbox?user=" + user) }

func (warmFlow) approve(user, item string) request {
	return post("/approve?user="+user+"&id="+item, "")
}

type camunda struct{}

func (camunda) start(user string) request {
	return post("/engine-rest/process-definition/key/approval/start", `{"variables":{"initiator":{"value":"`+user+`"},`+
		`"amount":{"value":`+amount+`},"city":{"value":"`+city+`"},"reason":{"value":"`+reason+`"}}}`)
}

func (camunda) inbox(user string) request {
	return get("/engine-rest/task?maxResults=20&sortBy=created&sortOrder=desc&assignee=" + user)
}

func (camunda) approve(_, item string) request {
	return post("/engine-rest/task/"+item+"/complete", "{}")
}

type flowable struct{}

func (flowable) start(user string) request {
	return post("/process-api/runtime/process-instances", `{"processDefinitionKey":"approval","variables":[`+
		`{"name":"initiator","value":"`+user+`"},{"name":"amount","value":`+amount+`},`+
		`{"name":"city","value":"`+city+`"},{"name":"reason","value":"`+reason+`"}]}`)
}

func (flowable) inbox(user string) request {
	return get("/process-api/runtime/tasks?size=20&sort=createTime&order=desc&assignee=" + user)
}

func (flowable) approve(_, item string) request {
	return post("/process-api/runtime/tasks/"+item, `{"action":"complete"}`)
}
