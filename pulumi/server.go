package main

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/pulumi/pulumi/pkg/v3/resource/provider"
	"github.com/pulumi/pulumi/sdk/v3/go/common/diag"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/util/rpcutil/rpcerror"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/structpb"
)

// taintMark is an output of an object whose creation failed. Pulumi would only update such an object, and an update
// with nothing to change would pass it as sound.
const taintMark = "__tainted"

// pulumiServer stands between the engine and the bridge, and adds what the bridge leaves out.
type pulumiServer struct {
	pulumirpc.ResourceProviderServer
	host  *provider.HostClient
	tetra tfprotov6.ProviderServer
	pkg   *pulumiPackage

	named  sync.Map // URN to whether the program sets `name`, which Diff cannot tell from an automatic one
	warned sync.Map // each change is planned several times, and should warn once

	firstDeletion sync.Once
	stackFault    error // see checkStack
}

func (s *pulumiServer) Check(ctx context.Context, req *pulumirpc.CheckRequest) (*pulumirpc.CheckResponse, error) {
	served, err := s.pkg.resource(req.Urn)
	if err != nil {
		return nil, err
	}
	s.named.Store(req.Urn, req.News.GetFields()["name"] != nil)
	served.dropPlaceholders(req.Olds, req.News)
	ctx = s.beginFor(ctx, &req.Urn, &operation{})
	checked, err := s.ResourceProviderServer.Check(ctx, req)
	if err != nil {
		// The bridge makes an error of any mistake that is not in one property. That would stop `pulumi import`, whose
		// inputs lack the secrets that a server keeps back, and which only warns of a failure.
		return &pulumirpc.CheckResponse{Inputs: req.News, Failures: []*pulumirpc.CheckFailure{{Reason: err.Error()}}}, nil
	}
	return checked, nil
}

func (s *pulumiServer) Create(ctx context.Context, req *pulumirpc.CreateRequest) (*pulumirpc.CreateResponse, error) {
	op := &operation{timeout: seconds(req.Timeout)}
	ctx = s.beginFor(ctx, &req.Urn, op)
	created, err := s.ResourceProviderServer.Create(ctx, req)
	if op.failure == nil {
		return created, err
	}
	if err != nil {
		return nil, fmt.Errorf("%w\n\nThe object exists, but could not be recorded: %w", op.failure, err)
	}
	taint(created.Properties)
	return nil, failedWithState(op.failure, created.Id, req.Properties, created.Properties)
}

func (s *pulumiServer) Read(ctx context.Context, req *pulumirpc.ReadRequest) (*pulumirpc.ReadResponse, error) {
	if _, err := s.pkg.resource(req.Urn); err != nil {
		return nil, err
	}
	tainted := takeTaint(req.Properties)
	ctx = s.beginFor(ctx, &req.Urn, &operation{})
	read, err := s.ResourceProviderServer.Read(ctx, req)
	if tainted && read.GetId() != "" {
		taint(read.Properties)
	}
	return read, err
}

func (s *pulumiServer) Update(ctx context.Context, req *pulumirpc.UpdateRequest) (*pulumirpc.UpdateResponse, error) {
	op := &operation{timeout: seconds(req.Timeout)}
	ctx = s.beginFor(ctx, &req.Urn, op)
	updated, err := s.ResourceProviderServer.Update(ctx, req)
	if op.failure == nil {
		return updated, err
	}
	if err != nil {
		return nil, op.failure
	}
	return nil, failedWithState(op.failure, req.Id, req.News, updated.Properties)
}

func (s *pulumiServer) Delete(ctx context.Context, req *pulumirpc.DeleteRequest) (*emptypb.Empty, error) {
	if _, err := s.pkg.resource(req.Urn); err != nil {
		return nil, err
	}
	s.firstDeletion.Do(func() { s.stackFault = s.pkg.checkStack(req.Urn, req.Id) })
	if s.stackFault != nil {
		return nil, s.stackFault
	}
	takeTaint(req.Properties)
	var meta struct {
		Private []byte `json:"private_state"`
	}
	// Private state may be missing at any time, so one that is unreadable must not stop a deletion.
	_ = json.Unmarshal([]byte(req.Properties.GetFields()["__meta"].GetStringValue()), &meta)
	op := &operation{timeout: seconds(req.Timeout), private: meta.Private}
	ctx = s.beginFor(ctx, &req.Urn, op)
	return s.ResourceProviderServer.Delete(ctx, req)
}

func (s *pulumiServer) Invoke(ctx context.Context, req *pulumirpc.InvokeRequest) (*pulumirpc.InvokeResponse, error) {
	if err := s.pkg.checkArguments(req.Tok, req.Args); err != nil {
		return nil, err
	}
	req.Tok = currentToken(req.Tok)
	return s.ResourceProviderServer.Invoke(s.begin(ctx, "", &operation{}), req)
}

func (s *pulumiServer) CheckConfig(ctx context.Context, req *pulumirpc.CheckRequest) (*pulumirpc.CheckResponse, error) {
	return s.ResourceProviderServer.CheckConfig(s.begin(ctx, "", &operation{}), req)
}

func (s *pulumiServer) Configure(
	ctx context.Context, req *pulumirpc.ConfigureRequest,
) (*pulumirpc.ConfigureResponse, error) {
	return s.ResourceProviderServer.Configure(s.begin(ctx, "", &operation{}), req)
}

// Cancel is the first Ctrl-C. tetra stops waiting, and reports what it has made so far.
func (s *pulumiServer) Cancel(ctx context.Context, _ *emptypb.Empty) (*emptypb.Empty, error) {
	_, err := s.tetra.StopProvider(ctx, &tfprotov6.StopProviderRequest{})
	return &emptypb.Empty{}, err
}

// beginFor leaves in the request the URN that the bridge is to see.
func (s *pulumiServer) beginFor(ctx context.Context, urn *string, op *operation) context.Context {
	ctx = s.begin(ctx, *urn, op)
	*urn = currentURN(*urn)
	return ctx
}

func (s *pulumiServer) begin(ctx context.Context, urn string, op *operation) context.Context {
	op.urn = urn
	op.warn = func(message string) { s.warn(ctx, urn, message) }
	return context.WithValue(ctx, operationKey{}, op)
}

func (s *pulumiServer) warn(ctx context.Context, urn, message string) {
	if _, repeated := s.warned.LoadOrStore([2]string{urn, message}, true); !repeated {
		// This fails only when the engine, and so the reader, is gone.
		_ = s.host.Log(ctx, diag.Warning, resource.URN(urn), message)
	}
}

// failedWithState is the error on which the engine records the object all the same.
func failedWithState(failure error, id string, inputs, outputs *structpb.Struct) error {
	return rpcerror.WithDetails(rpcerror.New(codes.Unknown, failure.Error()), &pulumirpc.ErrorResourceInitFailed{
		Id: id, Inputs: inputs, Properties: outputs, Reasons: []string{failure.Error()},
	})
}

func taint(outputs *structpb.Struct) {
	outputs.Fields[taintMark] = structpb.NewBoolValue(true)
}

// takeTaint removes the mark, which the bridge would take for an attribute, and says whether it was there.
func takeTaint(outputs *structpb.Struct) bool {
	tainted := outputs.GetFields()[taintMark].GetBoolValue()
	delete(outputs.GetFields(), taintMark)
	return tainted
}

func seconds(count float64) time.Duration {
	return time.Duration(count * float64(time.Second))
}
