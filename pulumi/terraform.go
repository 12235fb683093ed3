package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// operation travels in the context of one call from the engine, past the bridge, in both directions.
type operation struct {
	urn     string
	warn    func(message string)
	timeout time.Duration // the `customTimeouts` option, or zero
	private []byte        // for a deletion, to which the bridge passes none
	failure error         // of a create or update that left something to record

	leftToServer []string // attributes that the program does not set, and the plan does not know
}

type operationKey struct{}

func operationOf(ctx context.Context) *operation {
	if op, found := ctx.Value(operationKey{}).(*operation); found {
		return op
	}
	return &operation{warn: func(string) {}}
}

// terraformProvider stands between the bridge and tetra.
type terraformProvider struct {
	tfprotov6.ProviderServer
	schemas *tfprotov6.GetProviderSchemaResponse
}

func newTerraformProvider(ctx context.Context, tetra tfprotov6.ProviderServer) (*terraformProvider, error) {
	schemas, err := tetra.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
	if err == nil {
		err = failureIn(schemas.Diagnostics)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot get tetra's schemas: %w", err)
	}
	return &terraformProvider{tetra, schemas}, nil
}

func (p *terraformProvider) GetProviderSchema(
	context.Context, *tfprotov6.GetProviderSchemaRequest,
) (*tfprotov6.GetProviderSchemaResponse, error) {
	return p.schemas, nil
}

// ApplyResourceChange hides a failure that comes with new state from the bridge, which would drop that state.
// pulumiServer reports it once the bridge has converted the state.
func (p *terraformProvider) ApplyResourceChange(
	ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest,
) (*tfprotov6.ApplyResourceChangeResponse, error) {
	op, objectType := operationOf(ctx), p.schemas.ResourceSchemas[req.TypeName].ValueType()
	prior, err := req.PriorState.Unmarshal(objectType)
	if err != nil {
		return nil, err
	}
	if op.private != nil {
		req.PlannedPrivate = op.private
	}
	if req.PlannedPrivate, err = withURN(req.PlannedPrivate, op.urn); err != nil {
		return nil, err
	}
	applied, err := p.applyWithin(ctx, op.timeout, objectType, req)
	if err != nil {
		return nil, err
	}
	passOnWarnings(ctx, applied.Diagnostics)
	failure := failureIn(applied.Diagnostics)
	applied.Diagnostics = nil
	if failure == nil {
		return applied, nil
	}
	if applied.NewState == nil {
		return nil, failure
	}
	state, err := applied.NewState.Unmarshal(objectType)
	if isDeletion, _ := req.PlannedState.IsNull(); err != nil || isDeletion || state.IsNull() || state.Equal(prior) {
		return nil, errors.Join(failure, err)
	}
	op.failure = failure
	return applied, nil
}

// withURN tells tetra's crash record which stack and resource a change is for. tetra takes the entry out again.
func withURN(private []byte, urn string) ([]byte, error) {
	var entries map[string]any
	if json.Unmarshal(private, &entries) != nil || entries == nil {
		entries = map[string]any{}
	}
	entries["pulumi_urn"] = urn
	return json.Marshal(entries)
}

// applyWithin gives tetra a limit through the `timeouts` block, and leaves that block in state as the program set it.
func (p *terraformProvider) applyWithin(
	ctx context.Context, limit time.Duration, objectType tftypes.Type, req *tfprotov6.ApplyResourceChangeRequest,
) (*tfprotov6.ApplyResourceChangeResponse, error) {
	if limit <= 0 {
		return p.ProviderServer.ApplyResourceChange(ctx, req)
	}
	subject := &req.PlannedState
	if isDeletion, _ := req.PlannedState.IsNull(); isDeletion {
		subject = &req.PriorState
	}
	var configured tftypes.Value
	err := editTimeouts(subject, objectType, func(block tftypes.Value) tftypes.Value {
		configured = block
		limits := map[string]tftypes.Value{}
		for verb := range block.Type().(tftypes.Object).AttributeTypes {
			limits[verb] = tftypes.NewValue(tftypes.String, limit.String())
		}
		return tftypes.NewValue(block.Type(), limits)
	})
	if err != nil {
		return nil, err
	}
	applied, err := p.ProviderServer.ApplyResourceChange(ctx, req)
	if err != nil || applied.NewState == nil {
		return applied, err
	}
	return applied, editTimeouts(&applied.NewState, objectType, func(tftypes.Value) tftypes.Value { return configured })
}

// editTimeouts does nothing to a null object, or to one of a type that never waits.
func editTimeouts(object **tfprotov6.DynamicValue, objectType tftypes.Type, edit func(tftypes.Value) tftypes.Value) error {
	value, err := (*object).Unmarshal(objectType)
	if err != nil {
		return err
	}
	var attributes map[string]tftypes.Value
	if err := value.As(&attributes); err != nil {
		return err
	}
	block, found := attributes["timeouts"]
	if !found {
		return nil
	}
	attributes["timeouts"] = edit(block)
	edited, err := tfprotov6.NewDynamicValue(objectType, tftypes.NewValue(objectType, attributes))
	*object = &edited
	return err
}
