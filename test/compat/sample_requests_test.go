package compat_test

import "fmt"

// step starts a request of the workflow step.
func (s *sample) step(name, outcome string) string {
	id := s.server.As("ann").Start("step", fmt.Sprintf(`s: {case: %q}`, name))
	s.outcomes[id] = outcome
	return id
}

// claim starts a request that the CFO has to approve if its amount is above 100.
func (s *sample) claim(subject string, amount int, outcome string) string {
	id := s.server.As("ann").Start("claim", fmt.Sprintf(`{f: {subject: %q}, lines: [{amount: %d}]}`, subject, amount))
	s.outcomes[id] = outcome
	return id
}

// onItem does something with a person's open item on an instance.
func (s *sample) onItem(as, mutation, instance, input string) {
	s.t.Helper()
	s.do(as, mutation, `id: %q %s`, s.server.As(as).Item(instance), input)
}

func (s *sample) approve(instance string, people ...string) string {
	s.t.Helper()
	for _, as := range people {
		s.server.As(as).Approve(instance)
	}
	return instance
}

func (s *sample) addSteps() {
	for _, name := range []string{"first", "stall", "escalate", "pause", "until", "message", "call", "remote", "blocks"} {
		s.step(name, "APPROVED")
	}
	s.step("unheard", "REJECTED")
	s.approve(s.step("vote", "APPROVED"), "bob", "cy")
	s.approve(s.step("in turn", "APPROVED"), "bob")
	s.onItem("bob", "rejectWorkItem", s.step("loop", "REJECTED"), "")
	early := fmt.Sprintf(`instance: %q, name: "paid", payload: {amount: "99.95"}`, s.step("early message", "APPROVED"))
	s.once("admin", "sendMessage", early, "instance { id }")
	s.do("admin", "suspendInstance", `id: %q, reason: "On hold"`, s.step("pause", "APPROVED"))
}

// addClaims leaves requests in every state, and one with a value of every type.
func (s *sample) addClaims() {
	upload := func(as, name string) string { return s.server.As(as).Upload(name, "The content of "+name).Text("id") }
	full := s.once("abe", "startInstance", fmt.Sprintf(`workflow: "claim", onBehalfOf: "ann", version: 1, data: {
		f: {subject: "Tōkyō 東京 🙂 'quoted'", nights: 3, urgent: true, day: "2027-03-10", at: "2027-03-10T09:30:00.5+08:00",
			kind: "trip", tags: ["c", "a"], contact: "bob", guests: ["dee", "cy"], centre: "emea", receipt: %q, code: "X-1"},
		lines: [{what: "Hotel", amount: "1234.56"}, {what: "Refund", amount: "-0.06"}], files: [%q]}`,
		upload("abe", "收据.txt"), upload("abe", "ticket.txt")), "instance { id }").Text("instance.id")
	s.outcomes[full] = "APPROVED"
	s.onItem("mia", "approveWorkItem", full, `data: {f: {grade: "secret B"}}, comment: "Fine"`)
	s.once("cfo", "commentOnInstance", fmt.Sprintf(`id: %q, comment: "See this", documents: [%q]`, full, upload("cfo", "note.txt")), "instance { id }")
	s.once("cfo", "copyInstance", fmt.Sprintf(`id: %q, users: ["cy"], comment: "For you"`, full), "instance { id }")

	s.onItem("fay", "completeWorkItem", s.approve(s.claim("done", 1, "APPROVED"), "mia"), "")
	s.onItem("mia", "rejectWorkItem", s.claim("refused", 1, "REJECTED"), `comment: "No"`)
	s.do("ann", "withdrawInstance", `id: %q`, s.claim("withdrawn", 1, "WITHDRAWN"))
	s.do("hal", "terminateInstance", `id: %q, reason: "A duplicate"`, s.claim("terminated", 1, "CANCELLED"))
	s.do("hal", "suspendInstance", `id: %q, reason: "Audit"`, s.claim("suspended", 1, "APPROVED"))
	s.onItem("cfo", "returnWorkItem", s.approve(s.claim("sent back", 200, "APPROVED"), "mia"), `comment: "Explain"`)
	// The route will go back to the CFO, whom it has passed over.
	s.do("hal", "updateInstanceData", `id: %q, data: {lines: [{amount: 500}]}, reason: "A typo"`, s.approve(s.claim("outrun", 1, "APPROVED"), "mia"))
	draft := s.once("ann", "startInstance", `workflow: "claim", draft: true, data: {f: {subject: "draft"}}`, "instance { id }")
	s.outcomes[draft.Text("instance.id")] = "APPROVED"
}

// addSeats leaves seats that have moved, gained signers or been recalled.
func (s *sample) addSeats() {
	const answer = "workItem { id } created { id }"
	item := func(subject string) string { return s.server.As("mia").Item(s.claim(subject, 200, "APPROVED")) }
	s.once("mia", "transferWorkItem", fmt.Sprintf(`id: %q, to: "bob"`, item("transferred")), answer)
	for _, position := range []string{"BEFORE", "AFTER", "ADVICE", "ALONGSIDE"} {
		s.once("mia", "addSigners", fmt.Sprintf(`id: %q, users: ["bob", "cy"], position: %s`, item(position), position), answer)
	}
	recalled := item("recalled")
	s.do("mia", "approveWorkItem", `id: %q`, recalled)
	s.do("mia", "recallWorkItem", `id: %q`, recalled)

	kept := s.approve(s.claim("kept", 200, "APPROVED"), "mia")
	s.onItem("cfo", "returnWorkItem", kept, "")
	s.do("ann", "submitInstance", `id: %q`, kept)
}

func (s *sample) addSecondVersion() {
	migrated := s.approve(s.claim("migrated", 200, "APPROVED"), "mia")
	s.publish("claim-2", "")
	s.server.As("hal").Do(command("", "migrateInstances", fmt.Sprintf(`workflow: "claim", instances: [%q], reason: "New"`, migrated),
		"results { migrated refusal { message } }").Query, nil).Is(s.t, `done: {results: [{migrated: true, refusal: null}]}`)
	s.approve(s.claim("second version", 200, "APPROVED"), "mia")
}
