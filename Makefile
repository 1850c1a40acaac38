# The commands that people type. CMake does the building.
JOBS ?= $(shell nproc)

.PHONY: all native packages layer32 install deb demo test test-games lint format docs clean

HAS_32_BIT_TOOLCHAIN := $(and $(wildcard /usr/lib32/libc.so),$(wildcard /usr/lib/i386-linux-gnu/libimgui.a))

all:
	@$(MAKE) --no-print-directory native TARGET=gloam_product
	@$(if $(HAS_32_BIT_TOOLCHAIN),$(MAKE) --no-print-directory layer32)

native: packages
	@test -f build/build.ninja || cmake -S . -B build -G Ninja -DCMAKE_UNITY_BUILD=ON
	cmake --build build -j $(JOBS) $(if $(TARGET),--target $(TARGET))

packages:
	@scripts/install-packages

layer32: packages
	@scripts/install-packages packages-32.txt
	@test -f build/32/build.ninja || cmake -S . -B build/32 -G Ninja --toolchain cmake/toolchain-32.cmake \
	    -DCMAKE_UNITY_BUILD=ON -DGLOAM_LAYER_ONLY=ON -DGLOAM_LAYER_ROOT="$(CURDIR)/build"
	cmake --build build/32 -j $(JOBS)

PREFIX ?= /usr/local
install: all
	cmake --install build --prefix "$(PREFIX)"
	$(if $(HAS_32_BIT_TOOLCHAIN),cmake --install build/32 --prefix "$(PREFIX)")

deb: all
	cd build && cpack $(if $(HAS_32_BIT_TOOLCHAIN),-D "CPACK_INSTALL_CMAKE_PROJECTS=$$PWD;gloam;ALL;/;$$PWD/32;gloam;ALL;/")

demo:
	@$(MAKE) --no-print-directory native TARGET=gloam
	build/gloam sample --levels build/demo -o build/sample.exr
	build/gloam apply build/sample.exr --look photo --compare -o build/demo.png
	build/gloam render build/demo/facility.toml --size 1720x1040 -o build/demo-horror.png
	@echo "Before and after: build/demo.png. The lofi-horror look: build/demo-horror.png"

test: native
	ctest --test-dir build -j $(JOBS) --output-on-failure

test-games: native layer32
	tests/layer/games/run

lint: native
	@scripts/install-packages packages-lint.txt
	scripts/lint

format:
	@scripts/install-packages packages-lint.txt
	git ls-files -co --exclude-standard '*.cpp' '*.hpp' | xargs clang-format-22 -i

docs:
	@$(MAKE) --no-print-directory native TARGET=gloam
	scripts/make-docs

clean:
	rm -rf build
