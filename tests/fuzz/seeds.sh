# shellcheck shell=bash
# Makes a folder of first inputs for each reader in corpus/, and the files that some readers need beside it.
# scripts/fuzz sources it in build-fuzz/, once the ordinary build is there.
: "${root:?}"

warpline=$root/build/bin/warpline
examples=$root/build/examples
samples=$root/tests/data/formats
seed() { mkdir -p "corpus/$1" && cp -t "corpus/$1" "${@:2}"; }
typed() { mkdir -p "corpus/$1" && cat >"corpus/$1/$2"; }

seed chrome "$samples"/{chrome,kineto,rocprof1}.json
seed rocprof-json "$samples/rocprof3.json"
seed rocprof-csv "$samples"/rocprof_*.csv
seed ncu "$samples"/ncu_*
seed nvprof-csv "$samples"/nvprof_*
seed computeprof "$samples"/*_profile.*
mkdir -p corpus/{cube,nsys,nvprof,rocpd,spool,probes,binary} recordings bodies
for parser in nsys nvprof rocpd; do
  [[ -f corpus/$parser/seed ]] || sqlite3 -cmd 'PRAGMA page_size = 512' "corpus/$parser/seed" <"$samples/$parser.sql"
done
"$warpline" export --force "$samples/kineto.json" --as cube -o corpus/cube/seed
"$warpline" export --force "$samples/kineto.json" --as chrome -o corpus/chrome/own
gzip -c "$samples/chrome.json" | typed packed gzip
zstd -qc "$samples/ncu_raw.csv" | typed packed zstd
iconv -t UTF-16 "$samples/ncu_raw.csv" | typed packed wide

seed uml "$root"/examples/models/*/*.uml
for body in "$root"/examples/models/*/*.ip; do cp "$body" bodies/; done
"$warpline" generate --force "$root/examples/models/daxpy/daxpy.uml" -o generated
seed trace-map generated/trace-map.json
seed devices "$root"/devicedb/data/*.toml
seed hardware "$root/examples/prediction/cluster.toml"
seed model "$root/examples/prediction/heat.lua"
typed model nest <<<'local a = array{90, 90} loop(0, 89, 2, function(i) loop(0, {i, 50}, function(j) read(a, j, i) end) end)'
typed tasks plain <<<$'task,processors,seconds\na,1,4\na,2,2.5\n"b c",4,1e-3'
typed measurements plain <<<$'n;time\n1;2,5\n2;4\n4;9\n8;17\n8;18'
typed filter plain <<<$'# Cheap calls\nexclude cl*\ninclude clFin?sh'
typed kernel cuda <"$root/examples/cuda/daxpy.cu"
typed kernel opencl <<<'kernel void axpy(global float* y, const global float* x, int n) { int i = get_global_id(0); if (i < n) y[i * n + 1] += x[i]; }'
typed topology described <<<'package:2 numa:1 l3:1 core:2 pu:2'
typed topology xml <<<'<topology><object type="Package"><object type="NUMANode"/><object type="L3Cache" cache_size="64"><object type="Core"><object type="PU" os_index="0"/></object></object></object></topology>'
typed topology wide <<<51510
typed topology attributes <<<'package:2 [numa(memory=1GB)] l2:0x2(size=4096) pu:2(indexes=0,4,1,5,2,6,3,7)'
typed sass listing <<'SASS'
	.section	.text.axpy,"ax",@progbits
.text.axpy:
	//## File "a.cu", line 3 inlined at "a.cu", line 9
        /*0000*/                   LDG.E.64 R2, desc[UR4][R2.64] ;
.L_x_0:
        /*0010*/               @P0 BRA `(.L_x_0) ;
        /*0020*/                   EXIT ;
SASS
typed sass into-padding <<<$'.section\t.text.f,\n/*0000*/ @P0 BRA `(.L) ;\n/*0010*/ EXIT ;\n.L:\n/*0020*/ BRA `(.L) ;'
echo 'int f(int n, int* a) { for (int i = 0; i < n; ++i) switch (a[i]) { case 0: ++n; case 1: a[0] = 3; case 2: --n; case 3: a[1] = n; case 4: return 9; } return n; }' |
  cc -O1 -shared -fPIC -nostdlib -Wl,-z,noseparate-code -x c - -o corpus/binary/small

# keep NAME OPTIONS COMMAND…: records it, and takes seeds from its run's folder before the recorder removes that.
keep() {
  # shellcheck disable=SC2016,SC2086 # the inner shell expands them, and the options are several words
  "$warpline" record -qfo "recordings/$1" $2 -- sh -c '"$@" >/dev/null && { python3 -S "$0" "$WARPLINE_SPOOL" corpus || :; }' \
    "$root/tests/fuzz/take_spools.py" "${@:3}"
}
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
if [[ ! -f recordings/hybrid ]]; then
  keep counted --counters "$examples/daxpy-opencl" 16 64
  keep loops "--loops --memory=main" "$examples/daxpy-opencl" 16 64
  keep runtime "--sampler timer --sample-stack 1" "$examples/toy-runtime"
  "$warpline" import --force "$samples/kineto.json" -o recordings/imported
  keep hybrid --no-stacks mpirun --oversubscribe -n 2 "$examples/jacobi" 0.5 64 2
fi
for number in 0 1 2 3 4; do printf '%b%040d' "\\x0$number" 123456789 | typed recording "$number"; done
