# make && echo 02fe13c0537bbc11acaa07d793de4e6d5e5c94eee8 | build/tag +key=1234
FORM = asic
VERILATOR_MAKE = CXX=g++ LINK=g++ AR=ar VM_PARALLEL_BUILDS=0 OPT_FAST=-O0 OPT_GLOBAL=-O0

build/tag: tag.v reader.v build/ecc163
	verilator --binary --default-language 1364-2005 --top-module reader -Mdir build/objects \
	    -o ../tag -MAKEFLAGS "$(VERILATOR_MAKE)" -Ibuild/ecc163/include \
	    reader.v tag.v build/ecc163/rtl/*.v

build/ecc163:
	motecrypt export ecc163 -P D=4 --form $(FORM) --out $@
