package publicid

import "countersign/domain/form"

// DocumentPrefix begins the ids of documents, which [form.DocumentID] writes.
const DocumentPrefix Prefix = "doc"

// ParseDocument is the inverse of [form.DocumentID.String].
func ParseDocument(id string) form.DocumentID { return form.DocumentID(DocumentPrefix.Parse(id)) }
