package publicid

import (
	"testing"

	"countersign/domain/flow"
)

func TestAnItemHasOneSpelling(t *testing.T) {
	id := flow.ItemID{Instance: 42, No: 3}
	if got := ParseItem(Item(id)); got != id {
		t.Errorf("%v came back as %v", id, got)
	}
	for _, text := range []string{"", "_", "itm", "itm_42", "itm_42_", "itm_42_03", "itm_+42_3", "itm_42_-3", "run_42_3", "itm_42_3_1", "itm_42_99999999999"} {
		if got := ParseItem(text); got != (flow.ItemID{}) {
			t.Errorf("%q reads as %v", text, got)
		}
	}
}
