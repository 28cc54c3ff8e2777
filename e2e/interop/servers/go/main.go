// A server on the official Go SDK. With a port as its argument it speaks Streamable HTTP, and otherwise stdio.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type division struct {
	Dividend int `json:"dividend"`
	Divisor  int `json:"divisor"`
}

type quotient struct {
	Quotient int `json:"quotient"`
}

func text(value string) *mcp.TextContent { return &mcp.TextContent{Text: value} }

func divide(_ context.Context, _ *mcp.CallToolRequest, input division) (*mcp.CallToolResult, quotient, error) {
	if input.Divisor == 0 {
		return nil, quotient{}, errors.New("cannot divide by zero")
	}
	return nil, quotient{input.Dividend / input.Divisor}, nil
}

// Asks the person and the model in one round.
func interview(_ context.Context, request *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
	answers := request.Params.InputResponses
	if len(answers) == 0 {
		form := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{"nickname": {Type: "string"}}}
		question := []*mcp.SamplingMessage{{Role: "user", Content: text("Say hello")}}
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{
			"person": &mcp.ElicitParams{Message: "Who are you?", RequestedSchema: form},
			"model":  &mcp.CreateMessageParams{MaxTokens: 20, Messages: question},
		}}, nil, nil
	}
	greeting := answers["model"].(*mcp.CreateMessageWithToolsResult).Content[0].(*mcp.TextContent).Text
	nickname := answers["person"].(*mcp.ElicitResult).Content["nickname"]
	return &mcp.CallToolResult{Content: []mcp.Content{text(fmt.Sprintf("%s, %s", greeting, nickname))}}, nil, nil
}

func readNote(_ context.Context, request *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	uri := request.Params.URI
	return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: uri, Text: "The text of " + uri}}}, nil
}

func review(_ context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
	message := &mcp.PromptMessage{Role: "user", Content: text("Review the package " + request.Params.Arguments["package"])}
	return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{message}}, nil
}

func main() {
	// With one item to a page, a list is whole only if the client follows the cursors.
	options := &mcp.ServerOptions{PageSize: 1, Instructions: "Divide only whole numbers."}
	server := mcp.NewServer(&mcp.Implementation{Name: "gopher", Version: "1.0.0"}, options)
	mcp.AddTool(server, &mcp.Tool{Name: "divide"}, divide)
	mcp.AddTool(server, &mcp.Tool{Name: "interview"}, interview)
	server.AddResource(&mcp.Resource{Name: "welcome", URI: "note://welcome"}, readNote)
	server.AddPrompt(&mcp.Prompt{Name: "review", Arguments: []*mcp.PromptArgument{{Name: "package", Required: true}}}, review)

	if len(os.Args) > 1 {
		handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
		log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Args[1], handler))
	}
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
