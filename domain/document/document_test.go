package document_test

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"

	"countersign/domain/document"
	"countersign/domain/fault"
)

func TestCleanName(t *testing.T) {
	for name, want := range map[string]string{
		"出差 申请📎.pdf":                 "出差 申请📎.pdf",
		`a "quoted"; 100%.txt`:       `a "quoted"; 100%.txt`,
		`C:\fakepath\scan.png`:       "scan.png",
		"../../notes.txt ":           "notes.txt",
		"re\u0301sume\u0301.doc":     "résumé.doc",
		"invoice\u202efdp.exe":       "invoicefdp.exe",
		"\u200fقرارداد\u200cها.docx": "قرارداد\u200cها.docx",
		strings.Repeat("字", 255):     strings.Repeat("字", 255),
	} {
		if got, err := document.CleanName(name); got != want || err != nil {
			t.Errorf("%q became %q (%v), want %q", name, got, err, want)
		}
	}
	for _, name := range []string{"", " ", "..", "folder/", "a\r\nb.pdf", "a\x00.pdf", "\xff.pdf", strings.Repeat("a", 256)} {
		if _, err := document.CleanName(name); fault.CodeOf(err) != fault.Invalid {
			t.Errorf("%q gave %v, want it refused as invalid", name, err)
		}
	}
}

func TestDetectType(t *testing.T) {
	compoundFile := "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + strings.Repeat("\x00", 1000)
	for _, file := range []struct{ name, content, want string }{
		{"scan.txt", "%PDF-1.7\n", "application/pdf"},
		{"fake.pdf", "<!doctype html><script>alert(1)</script>", "text/html"},
		{"fake.csv", "<!doctype html><script>alert(1)</script>", "text/html"},
		{"fake.pdf", "just words", "text/plain"},
		{"fake.doc", "just words", "text/plain"},
		{"empty.pdf", "", "text/plain"},
		{"export.CSV", "\ufeffPeople\n\nname;age\nAnn;41\n", "text/csv"},
		{"notes.txt", "one,two\nthree,four\n", "text/plain"},
		{"old.xls", compoundFile, "application/vnd.ms-excel"},
		{"fake.docx", archive(t, "readme.txt"), "application/zip"},
		{
			"report", archive(t, "[Content_Types].xml", "docProps/thumbnail.jpeg", "word/document.xml"),
			"application/vnd.openxmlformats-officedocument.wordprocessingml.document",
		},
	} {
		if got := document.DetectType(file.name, []byte(file.content)); got != file.want {
			t.Errorf("%s holding %.20q is %s, want %s", file.name, file.content, got, file.want)
		}
	}
}

// archive returns a zip file with 20 kB in each of the named entries.
func archive(t *testing.T, names ...string) string {
	t.Helper()
	var content bytes.Buffer
	writer := zip.NewWriter(&content)
	for _, name := range names {
		entry, err := writer.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := entry.Write(make([]byte, 20_000)); err != nil {
			t.Fatal(err)
		}
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return content.String()
}
