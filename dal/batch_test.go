package dal

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestABatchMergesNeighboursAndKeepsTheirOrder(t *testing.T) {
	a := &table{name: "a", key: []string{"k", "n"}, columns: []string{"v"}}
	b := &table{name: "b", key: []string{"k"}, columns: []string{"fixed", "v"}, mutable: []string{"v"}}
	var batch Batch
	batch.insert(a, 1, 1, "x")
	batch.upsert(b, 1, 0, "x")
	batch.insert(a, 1, 2, "x")
	batch.delete(a, 1)
	batch.delete(a, 2)
	batch.delete(a, 3, 1)
	batch.insert(a, 1, 3, "x")
	batch.upsert(b, 2, 0, "x")

	var got []string
	for _, statement := range batch.statements(mysqlDialect) {
		got = append(got, statement.text(mysqlDialect))
	}
	want := []string{
		"INSERT INTO a (k, n, v) VALUES (?, ?, ?), (?, ?, ?)",
		"INSERT INTO b (k, fixed, v) VALUES (?, ?, ?), (?, ?, ?) ON DUPLICATE KEY UPDATE v = VALUES(v)",
		"DELETE FROM a WHERE (k = ?) OR (k = ?)",
		"DELETE FROM a WHERE (k = ? AND n = ?)",
		"INSERT INTO a (k, n, v) VALUES (?, ?, ?)",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
