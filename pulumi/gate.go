package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"
)

// separators divide the entries of a list in the environment, and so are escaped within one.
var separators = regexp.MustCompile(`[,\pZ\pC]`)

// prepareLossGate sets the variables that tetra's loss gate reads.
//
// `pulumi destroy` configures a provider as the last `pulumi up` left it, and so would miss a setting made since.
// The engine also gives each plugin the stack's present settings for its package, in PULUMI_CONFIG.
func prepareLossGate(engineAddress string) error {
	var settings struct{ RefuseDataLoss, AllowDataLoss, DataLossReport string }
	var allowed []string
	// The bridge reports a malformed setting.
	_ = json.Unmarshal([]byte(os.Getenv("PULUMI_CONFIG")), &settings)
	_ = json.Unmarshal([]byte(settings.AllowDataLoss), &allowed)
	for index, entry := range allowed {
		allowed[index] = separators.ReplaceAllStringFunc(strings.TrimSpace(entry), url.PathEscape)
	}

	variables := map[string]string{
		// All the plugins of one run add to one list of losses.
		"TETRA_RUN":              cmp.Or(os.Getenv("TETRA_RUN"), fmt.Sprintf("%d-%s", os.Getppid(), engineAddress)),
		"TETRA_ALLOW_DATA_LOSS":  strings.Join(append(allowed, os.Getenv("TETRA_ALLOW_DATA_LOSS")), ","),
		"TETRA_DATA_LOSS_REPORT": cmp.Or(os.Getenv("TETRA_DATA_LOSS_REPORT"), settings.DataLossReport),
	}
	if refuses, _ := strconv.ParseBool(settings.RefuseDataLoss); refuses {
		variables["TETRA_REFUSE_DATA_LOSS"] = "1"
	}
	for name, value := range variables {
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	return nil
}
