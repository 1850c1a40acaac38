# The commands that people type. CMake does the building.
JOBS ?= $(shell nproc)

.PHONY: all packages demo test lint format docs clean

all: packages
	@test -f build/build.ninja || cmake -S . -B build -G Ninja
	cmake --build build -j $(JOBS) $(if $(TARGET),--target $(TARGET))

packages:
	@scripts/install-packages

demo:
	@$(MAKE) --no-print-directory TARGET=gloam
	build/gloam sample -o build/sample.exr
	build/gloam apply build/sample.exr --look photo --compare -o build/demo.png
	@echo "Before and after: build/demo.png"

test: all
	ctest --test-dir build -j $(JOBS) --output-on-failure

lint: all
	scripts/lint

format:
	git ls-files -co --exclude-standard '*.cpp' '*.hpp' | xargs clang-format-19 -i

docs:
	@$(MAKE) --no-print-directory TARGET=gloam
	scripts/make-docs

clean:
	rm -rf build
