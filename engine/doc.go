// Package engine is Countersign's use cases. Commands are methods of [Engine] and go through the
// writer; queries are methods of [View], which reads for one user and authorizes what it returns.
//
// Each file holds the commands and queries of one subject. These are the places to start:
//
//   - A node's life: [Open] and [Engine.Close]. All that it does unasked starts in background.go.
//   - Who is calling: [Engine.Authenticate], which gives the [Caller] that everything else takes.
//   - Requests and work items: [Engine.Start] and [Engine.Decide]. Like every such action they only
//     carry a call of the state machine to the writer; the rules are in package flow.
//   - Reading: [View.Instance], [View.Inbox] and [View.Log]. Lists return a [Page].
//   - Following changes: [Engine.InboxChanges].
//   - Workflows: [Engine.Publish].
//   - The organization: [Engine.ApplyOrganization].
//   - Documents: [Engine.UploadDocument].
//
// What needs neither an Engine nor a View is in the packages below this one.
package engine
