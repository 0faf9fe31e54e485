package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"countersign/domain/access"
	"countersign/domain/form"
	"countersign/internal/export"
)

// exportPaths lists the columns of all the versions' forms, the newest version's first.
func exportPaths(versions []*Version) form.Paths {
	var paths form.Paths
	listed := map[form.Path]bool{}
	for _, version := range versions {
		for _, a := range version.Form.Attachments {
			for _, f := range a.Columns() {
				if path := a.Path(f); !listed[path] {
					paths, listed[path] = append(paths, path), true
				}
			}
		}
	}
	return paths
}

func exportHeader(columns form.Paths) []string {
	return append([]string{
		"Reference", "Title", "Version", "State", "Outcome", "Initiator", "Submitted at", "Ended at", "Row",
	}, columns.Strings()...)
}

// export writes as many rows as the longest `many` table has. The other data is only in the first
// of them, so that the sum of any column is right.
func (i *Instance) export(w export.Writer, columns form.Paths) error {
	// The list that found it may be older than the viewer's rights.
	if capacity, err := i.Rules().Capacity(); err != nil || capacity < access.NoticeOnly {
		return err
	}
	facts, err := i.exportFacts()
	if err != nil {
		return err
	}
	data, err := i.Data()
	if err != nil {
		return err
	}
	values, height := make([][]any, len(columns)), 1
	for n, path := range columns {
		values[n] = columnOf(data, path)
		height = max(height, len(values[n]))
	}
	for row := range height {
		cells := append(slices.Clip(facts), strconv.Itoa(row+1))
		for _, column := range values {
			cell := ""
			if row < len(column) {
				cell = cellText(column[row])
			}
			cells = append(cells, cell)
		}
		if err := w.Write(cells); err != nil {
			return err
		}
	}
	return nil
}

func (i *Instance) exportFacts() ([]string, error) {
	version, err := i.Version()
	if err != nil {
		return nil, err
	}
	initiator, err := i.view.User(i.Initiator)
	if err != nil {
		return nil, err
	}
	return []string{
		i.ID.Reference(), i.Title, strconv.Itoa(version.Version), string(i.State), string(i.Outcome),
		initiator.Username, timeText(i.SubmittedAt), timeText(i.EndedAt),
	}, nil
}

// columnOf returns the values at a path in rendered data, one for each row.
func columnOf(data map[string]any, path form.Path) []any {
	key, field := path.Split()
	if field == "" {
		return []any{data[key]}
	}
	rows, many := data[key].([]any)
	if !many {
		rows = []any{data[key]}
	}
	var values []any
	for _, row := range rows {
		if object, ok := row.(map[string]any); ok {
			values = append(values, object[field])
		}
	}
	return values
}

func cellText(value any) string {
	switch value := value.(type) {
	case []any:
		var texts []string
		for _, entry := range value {
			if text := cellText(entry); text != "" {
				texts = append(texts, text)
			}
		}
		return strings.Join(texts, ", ")
	case nil, map[string]any: // A table, in a version where the key is not yet that of documents.
		return ""
	default:
		return fmt.Sprint(value)
	}
}

func timeText(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.RFC3339)
}
