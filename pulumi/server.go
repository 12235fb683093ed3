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
	pkg   pulumiPackage

	named  sync.Map // URN to whether the program sets `name`, which Diff cannot tell from an automatic one
	warned sync.Map // each change is planned several times, and should warn once
}

func (s *pulumiServer) Check(ctx context.Context, req *pulumirpc.CheckRequest) (*pulumirpc.CheckResponse, error) {
	s.named.Store(req.Urn, req.News.GetFields()["name"] != nil)
	checked, err := s.ResourceProviderServer.Check(s.begin(ctx, req.Urn, &operation{}), req)
	if err != nil {
		// The bridge makes an error of any mistake that is not in one property. That would stop `pulumi import`, whose
		// inputs lack the secrets that a server keeps back, and which only warns of a failure.
		return &pulumirpc.CheckResponse{Inputs: req.News, Failures: []*pulumirpc.CheckFailure{{Reason: err.Error()}}}, nil
	}
	return checked, nil
}

func (s *pulumiServer) Diff(ctx context.Context, req *pulumirpc.DiffRequest) (*pulumirpc.DiffResponse, error) {
	if takeTaint(req.Olds) {
		s.warn(ctx, req.Urn, "Its creation failed, so it is replaced, and whatever it holds will be lost.")
		return &pulumirpc.DiffResponse{
			Changes:             pulumirpc.DiffResponse_DIFF_SOME,
			Replaces:            []string{taintMark},
			DeleteBeforeReplace: true,
		}, nil
	}
	diff, err := s.ResourceProviderServer.Diff(s.begin(ctx, req.Urn, &operation{}), req)
	if named, _ := s.named.Load(req.Urn); named == true && s.pkg.deletesNamedFirst && len(diff.GetReplaces()) > 0 {
		diff.DeleteBeforeReplace = true
	}
	return diff, err
}

func (s *pulumiServer) Create(ctx context.Context, req *pulumirpc.CreateRequest) (*pulumirpc.CreateResponse, error) {
	op := &operation{timeout: seconds(req.Timeout)}
	created, err := s.ResourceProviderServer.Create(s.begin(ctx, req.Urn, op), req)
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
	tainted := takeTaint(req.Properties)
	read, err := s.ResourceProviderServer.Read(s.begin(ctx, req.Urn, &operation{}), req)
	if tainted && read.GetId() != "" {
		taint(read.Properties)
	}
	return read, err
}

func (s *pulumiServer) Update(ctx context.Context, req *pulumirpc.UpdateRequest) (*pulumirpc.UpdateResponse, error) {
	op := &operation{timeout: seconds(req.Timeout)}
	updated, err := s.ResourceProviderServer.Update(s.begin(ctx, req.Urn, op), req)
	if op.failure == nil {
		return updated, err
	}
	if err != nil {
		return nil, op.failure
	}
	return nil, failedWithState(op.failure, req.Id, req.News, updated.Properties)
}

func (s *pulumiServer) Delete(ctx context.Context, req *pulumirpc.DeleteRequest) (*emptypb.Empty, error) {
	takeTaint(req.Properties)
	var meta struct {
		Private []byte `json:"private_state"`
	}
	// Private state may be missing at any time, so one that is unreadable must not stop a deletion.
	_ = json.Unmarshal([]byte(req.Properties.GetFields()["__meta"].GetStringValue()), &meta)
	op := &operation{timeout: seconds(req.Timeout), private: meta.Private}
	return s.ResourceProviderServer.Delete(s.begin(ctx, req.Urn, op), req)
}

func (s *pulumiServer) Invoke(ctx context.Context, req *pulumirpc.InvokeRequest) (*pulumirpc.InvokeResponse, error) {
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
