package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi-java/pkg/codegen/java"
	"github.com/pulumi/pulumi/pkg/v3/codegen/dotnet"
	gogen "github.com/pulumi/pulumi/pkg/v3/codegen/go"
	"github.com/pulumi/pulumi/pkg/v3/codegen/nodejs"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

// generator is named in the first line of each file.
const generator = "tetra"

// The Go generator writes no build file, and Java's only one for Gradle.
var (
	//go:embed sdk/go.mod.in
	goModule string
	//go:embed sdk/pom.xml.in
	mavenProject string
)

type sourceFiles = map[string][]byte

var languages = map[string]func(*schema.Package) (sourceFiles, error){
	"nodejs": func(pkg *schema.Package) (sourceFiles, error) {
		files, err := nodejs.GeneratePackage(generator, pkg, nil, nil, false, nil)
		mendImports(files, 1, `from "./utilities"`, `from "../utilities"`, `from "./types/`, `from "../types/`)
		return files, err
	},
	"python": func(pkg *schema.Package) (sourceFiles, error) {
		files, err := python.GeneratePackage(generator, pkg, nil, nil)
		mendImports(files, 2, "from . import _utilities", "from .. import _utilities")
		return files, err
	},
	"go": func(pkg *schema.Package) (sourceFiles, error) {
		files, err := gogen.GeneratePackage(generator, pkg, nil)
		if err == nil {
			files["go.mod"] = filledIn(goModule, pkg)
		}
		return files, err
	},
	"java": func(pkg *schema.Package) (sourceFiles, error) {
		const withoutGradle = true
		files, err := java.GeneratePackage(generator, pkg, nil, nil, withoutGradle, false)
		if err == nil {
			files["pom.xml"] = filledIn(mavenProject, pkg)
		}
		return files, err
	},
	"dotnet": dotnetWithoutLogo,
}

// writeSDKs writes the source of a package's SDK for each language to a folder of that name.
func writeSDKs(packageSchema []byte, folder string) error {
	for language, generate := range languages {
		// The generators change the package, so each gets its own.
		var spec schema.PackageSpec
		if err := json.Unmarshal(packageSchema, &spec); err != nil {
			return err
		}
		pkg, err := schema.ImportSpec(spec, nil, schema.ValidationOptions{AllowDanglingReferences: true})
		if err != nil {
			return err
		}
		files, err := generate(pkg)
		if err != nil {
			return fmt.Errorf("cannot generate the %s SDK: %w", language, err)
		}
		for name, content := range files {
			path := filepath.Join(folder, language, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				return err
			}
			if err := os.WriteFile(path, content, 0o666); err != nil {
				return err
			}
		}
	}
	return nil
}

// mendImports replaces texts in the files of modules, which lie this many folders down. The generators find the way
// up from there by a habit that filepath.Rel gave up in Go 1.26, and so miss one step.
func mendImports(files sourceFiles, depth int, wrongAndRight ...string) {
	mender := strings.NewReplacer(wrongAndRight...)
	for name, content := range files {
		if strings.Count(name, "/") == depth {
			files[name] = []byte(mender.Replace(string(content)))
		}
	}
}

func filledIn(template string, pkg *schema.Package) []byte {
	return []byte(strings.NewReplacer("@NAME@", pkg.Name, "@VERSION@", pkg.Version.String()).Replace(template))
}

var logoInProject = regexp.MustCompile(`\s*<PackageIcon>.*|(?s:\s*<ItemGroup>\s*<None Include="logo.png">.*?</ItemGroup>)`)

// dotnetWithoutLogo answers the generator's download of a logo within this process, and takes the logo out again.
func dotnetWithoutLogo(pkg *schema.Package) (sourceFiles, error) {
	http.DefaultClient = &http.Client{Transport: emptyReplies{}}
	files, err := dotnet.GeneratePackage(generator, pkg, nil, nil)
	delete(files, "logo.png")
	for name, content := range files {
		if strings.HasSuffix(name, ".csproj") {
			files[name] = logoInProject.ReplaceAll(content, nil)
		}
	}
	return files, err
}

type emptyReplies struct{}

func (emptyReplies) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}, nil
}
