# The hardware player. docs/fpga.md explains each target.
#
#   fit        CLBs and pins of each XC4003E
#   count      the same for any MODULE of a FILE
#   bitstream  build/icestick.bin, for an iCE40 HX1K
#   agree      the chips' netlists against the twin, on MOVES moves
#   replay     the same for the Verilog itself, which is far slower
#   icarus     a few moves in four-state simulation
#   board      the iCE40 design, simulated behind a pseudo-terminal
#   tune       the weights, by self-play
#   report     the design files and the report's figures
#   scores     the report's matches, of GAMES games against each level
#   lint

BUILD ?= build
THINK_BITS ?= 25
MOVES ?= 5000
SEED ?= 1
GAMES ?= 30
FILE ?= ../../examples/first_legal.v
MODULE ?= first_legal_chip
OUTFLANK ?= cargo run --quiet --release --package outflank --
EXAMPLE ?= cargo run --quiet --release --package outflank-fpga --example

CHIPS := search_chip judge_chip
BOARD := rtl/othello_player.v rtl/sram.v
LOGIC := $(filter-out $(BOARD),$(sort $(wildcard rtl/*.v)))
RTL := $(LOGIC) $(wildcard rtl/*.vh)
TWIN := $(wildcard ../../crates/fpga/*/*.rs)
ICE40 := $(sort $(wildcard ice40/*.v))
# What depends on the thinking time is built apart for each.
TIMED := $(BUILD)/$(THINK_BITS)
VECTORS ?= $(TIMED)/vectors-$(MOVES)-$(SEED).txt

YOSYS := yosys -q -w 'limited support for tri-state'
PYTHON := python3 -B
WARNINGS := -Wall -Wextra -Werror
VERILATOR := verilator --default-language 1364-2005 -y rtl -y ice40
# $(call simulator,TOP.v,MAIN.cpp)
simulator = $(VERILATOR) --cc --exe --build -O3 --x-initial unique --prefix Vplayer \
    -GTHINK_BITS=$(THINK_BITS) -CFLAGS -std=c++17 -MAKEFLAGS OPT_FAST=-O2 \
    --Mdir $@.d -o ../$(@F) $1 $(abspath $2) > /dev/null

.PHONY: fit count bitstream agree replay icarus board tune report scores lint clean
.DELETE_ON_ERROR:

fit: $(CHIPS:%=$(BUILD)/%.json)
	@$(PYTHON) tools/fit.py $^

# Without `tribuf`, Yosys would take the data bus for a plain output and drop all that reads it.
# `dfflegalize` leaves the flip-flops that a CLB has.
# $(call map,FILES,MODULE,COMMANDS)
map = read_verilog $1; $3 hierarchy -top $2; proc; tribuf; synth -flatten -top $2; \
    dfflegalize $(foreach kind,DFF_P DFFE_PP DFF_PP? DFFE_PP?P,-cell $$_$(kind)_ 01); \
    abc -lut 4; opt_clean

count: | $(TIMED)
	@$(YOSYS) -p '$(call map,$(FILE),$(MODULE)); write_json $(BUILD)/count.json'
	@$(PYTHON) tools/fit.py $(BUILD)/count.json

$(BUILD)/%_chip.json: $(RTL) | $(TIMED)
	@$(YOSYS) -p '$(call map,$(LOGIC),$*_chip); write_json $@'

# The chips as they are counted, but for the length of the timer, and wired together.
$(TIMED)/chip_pair.json: $(BUILD)/search_chip.json $(RTL)
	$(YOSYS) -p '$(call map,$(LOGIC),judge_chip,$(if $(filter 25,$(THINK_BITS)),,$(retime))); $(wire_up)'
retime = chparam -set THINK_BITS $(THINK_BITS) judge_chip;
wire_up = rename -top judge_chip; setattr -mod -unset top; read_json $<; \
    read_verilog rtl/chip_pair.v; setparam -unset THINK_BITS chip_pair/judge; \
    hierarchy -top chip_pair; flatten; opt_clean; write_json $@

bitstream: $(BUILD)/icestick.bin
	@grep 'Max frequency' $(BUILD)/nextpnr.log | tail -n 1
	@echo 'Load it with: iceprog $<'

$(BUILD)/icestick.json: $(RTL) $(ICE40) | $(TIMED)
	$(YOSYS) -p 'read_verilog $(LOGIC) $(ICE40); synth_ice40 -top icestick -json $@'

# The board runs at 12 MHz. Routing fails if the design could not run at 35.
$(BUILD)/icestick.bin: $(BUILD)/icestick.json ice40/icestick.pcf
	nextpnr-ice40 --quiet --log $(BUILD)/nextpnr.log --hx1k --package tq144 --freq 35 --seed 1 \
	    --json $< --pcf ice40/icestick.pcf --asc $(BUILD)/icestick.asc
	icepack $(BUILD)/icestick.asc $@

$(TIMED)/vectors-%.txt: $(TWIN) | $(TIMED)
	$(EXAMPLE) vectors $(THINK_BITS) $(MOVES) $(SEED) > $@

agree: $(TIMED)/lanes $(VECTORS)
	$< < $(VECTORS)

replay: $(TIMED)/replay $(VECTORS)
	$< < $(VECTORS)

board: $(TIMED)/uart
	@$<

$(TIMED)/lanes: $(TIMED)/chip_pair.json sim/lanes.cpp sim/vectors.h tools/lanes.py
	$(PYTHON) tools/lanes.py $< > $(TIMED)/netlist.h
	$(CXX) -std=c++17 -O3 -march=native -fschedule-insns -fsched-pressure $(WARNINGS) -Wno-psabi -I $(TIMED) sim/lanes.cpp -o $@

$(TIMED)/replay: $(RTL) $(BOARD) sim/replay.cpp $(wildcard sim/*.h) | $(TIMED)
	$(call simulator,rtl/othello_player.v,sim/replay.cpp)

$(TIMED)/uart: $(RTL) $(ICE40) sim/uart.cpp | $(TIMED)
	$(call simulator,ice40/icestick.v,sim/uart.cpp)

icarus: $(BUILD)/bench.vvp $(BUILD)/bench.txt
	vvp -n $< < $(BUILD)/bench.txt > $(BUILD)/bench.log
	@cat $(BUILD)/bench.log; grep -q agrees $(BUILD)/bench.log

$(BUILD)/bench.txt: $(TWIN) | $(TIMED)
	$(EXAMPLE) vectors 15 1 1 | sed -n 1,4p > $@

$(BUILD)/bench.vvp: $(RTL) $(BOARD) sim/bench.v | $(TIMED)
	iverilog -g2005 -Wall -I rtl -o $@ sim/bench.v $(BOARD) $(LOGIC)

tune:
	$(EXAMPLE) tune

report: fit count bitstream icarus $(BUILD)/25/chip_pair.json
	$(PYTHON) tools/report.py $(BUILD)

scores:
	$(PYTHON) tools/scores.py $(BUILD)/scores $(GAMES) $(OUTFLANK)

lint: | $(TIMED)
	$(VERILATOR) --lint-only -Wall rtl/othello_player.v
	$(VERILATOR) --lint-only -Wall ice40/icestick.v
	$(VERILATOR) --lint-only -Wall --timing sim/bench.v
	$(VERILATOR) --lint-only -Wall ../../examples/first_legal.v
	$(CC) $(WARNINGS) -fsyntax-only -I ../../examples strategies/*.c
	$(VERILATOR) --cc --trace --prefix Vplayer --Mdir $(BUILD)/lint-player rtl/othello_player.v
	$(VERILATOR) --cc --prefix Vplayer --Mdir $(BUILD)/lint-uart ice40/icestick.v
	$(check_cxx) -isystem $(BUILD)/lint-player -DVM_TRACE=1 sim/bridge.cpp sim/replay.cpp
	$(check_cxx) -isystem $(BUILD)/lint-uart sim/uart.cpp
check_cxx = $(CXX) -std=c++17 $(WARNINGS) -fsyntax-only \
    -isystem "$$(verilator --getenv VERILATOR_ROOT)/include"

$(TIMED):
	@mkdir -p $@

clean:
	rm -rf $(BUILD)
