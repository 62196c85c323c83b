<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de" sourcelanguage="en">
<context>
    <name>Advice</name>
    <message>
        <source>This is the advice for {0}. Its gains are shares of the times that were recorded.</source>
        <comment>note.as-device</comment>
        <translation>Dies sind die Hinweise für {0}. Ihre Gewinne sind Anteile der aufgezeichneten Zeiten.</translation>
    </message>
    <message>
        <source>Occupancy does not apply to a CPU, so no block size is predicted there. Tuning measures one.</source>
        <comment>note.cpu</comment>
        <translation>Auf einer CPU gibt es keine Belegung, daher wird dort keine Blockgröße vorhergesagt. Das Tuning misst eine.</translation>
    </message>
    <message>
        <source>No device file describes {0}, so no block size is predicted there.</source>
        <comment>note.unknown-device</comment>
        <translation>Keine Gerätedatei beschreibt {0}, daher wird dort keine Blockgröße vorhergesagt.</translation>
    </message>
    <message>
        <source>The driver reported no registers for {0}, so they are taken not to limit.</source>
        <comment>note.registers</comment>
        <translation>Der Treiber hat für {0} keine Register gemeldet; sie gelten daher als nicht begrenzend.</translation>
    </message>
    <message>
        <source>Only the first {0} of the run were read for copies and waits, and the first {1} launches for block sizes.</source>
        <comment>note.cut</comment>
        <translation>Für Kopien und Wartezeiten wurden nur die ersten {0} des Laufs gelesen, für Blockgrößen die ersten {1} Starts.</translation>
    </message>
    <message>
        <source>Lets the launch run.</source>
        <comment>gain.failure</comment>
        <translation>Ermöglicht den Start.</translation>
    </message>
    <message>
        <source>The gain is unknown.</source>
        <comment>gain.unknown</comment>
        <translation>Der Gewinn ist unbekannt.</translation>
    </message>
    <message>
        <source>Saves up to {0} in the part of the run that was read.</source>
        <comment>gain.part-at-most</comment>
        <translation>Spart bis zu {0} im gelesenen Teil des Laufs.</translation>
    </message>
    <message>
        <source>Saves about {0} in the part of the run that was read.</source>
        <comment>gain.part</comment>
        <translation>Spart etwa {0} im gelesenen Teil des Laufs.</translation>
    </message>
    <message>
        <source>Saves up to {0}, {1} of the run.</source>
        <comment>gain.at-most</comment>
        <translation>Spart bis zu {0}, {1} des Laufs.</translation>
    </message>
    <message>
        <source>Saves {0}, {1} of the run.</source>
        <comment>gain.measured</comment>
        <translation>Spart {0}, {1} des Laufs.</translation>
    </message>
    <message>
        <source>Saves about {0}, {1} of the run.</source>
        <comment>gain.predicted</comment>
        <translation>Spart etwa {0}, {1} des Laufs.</translation>
    </message>
    <message>
        <source>Launches that could not run: {0}.</source>
        <comment>launch.failed</comment>
        <translation>Starts, die nicht laufen konnten: {0}.</translation>
    </message>
    <message>
        <source>The launch would fail on {0}.</source>
        <comment>launch.would-fail</comment>
        <translation>Der Start würde auf {0} fehlschlagen.</translation>
    </message>
    <message>
        <source>The driver ran it all the same, with undefined results.</source>
        <comment>launch.over-limit</comment>
        <translation>Der Treiber hat ihn trotzdem ausgeführt, mit undefinierten Ergebnissen.</translation>
    </message>
    <message>
        <source>Blocks an SM would go from {0} to {1}, and occupancy from {2} to {3}.</source>
        <comment>occupancy.cut</comment>
        <translation>Die Blöcke je SM gingen von {0} auf {1}, die Belegung von {2} auf {3}.</translation>
    </message>
    <message>
        <source>Round the index space up to {0}, which needs a bounds check.</source>
        <comment>block-size.round</comment>
        <translation>Runden Sie den Indexraum auf {0} auf; das erfordert eine Bereichsprüfung.</translation>
    </message>
    <message>
        <source>Use blocks of {0} in {1}.</source>
        <comment>block-size.use</comment>
        <translation>Verwenden Sie Blöcke von {0} in {1}.</translation>
    </message>
    <message>
        <source>Block and grid go from {{0}, {1}} to {{2}, {3}}.</source>
        <comment>block-size.grid</comment>
        <translation>Block und Grid gehen von {{0}; {1}} auf {{2}; {3}}.</translation>
    </message>
    <message>
        <source>That makes a grid of {0}; the driver chooses now.</source>
        <comment>block-size.own-grid</comment>
        <translation>Das ergibt ein Grid von {0}; bisher wählt der Treiber.</translation>
    </message>
    <message>
        <source>This kernel works with its block, so check the program&apos;s results afterwards.</source>
        <comment>block-size.check</comment>
        <translation>Dieser Kernel arbeitet mit seinem Block; prüfen Sie danach die Ergebnisse des Programms.</translation>
    </message>
    <message>
        <source>This kernel may be written for its block size: change its code and shared memory to match, or verify first.</source>
        <comment>block-size.depends</comment>
        <translation>Dieser Kernel ist womöglich für seine Blockgröße geschrieben: Passen Sie Code und Shared Memory an, oder prüfen Sie zuerst.</translation>
    </message>
    <message>
        <source>Ask for {0} bytes of shared memory in place of {1}.</source>
        <comment>block-size.shared</comment>
        <translation>Fordern Sie {0} statt {1} Bytes Shared Memory an.</translation>
    </message>
    <message>
        <source>A launch took {0} ({1} to {2}) against {3} ({4} to {5}), with the same output: medians and quartiles of {6} runs.</source>
        <comment>block-size.measured</comment>
        <translation>Ein Start dauerte {0} ({1} bis {2}) statt {3} ({4} bis {5}), bei gleicher Ausgabe: Mediane und Quartile aus {6} Läufen.</translation>
    </message>
    <message>
        <source>Issuing {0} blocks takes longer than their work.</source>
        <comment>block-size.issue</comment>
        <translation>Das Verteilen von {0} Blöcken dauert länger als ihre Arbeit.</translation>
    </message>
    <message>
        <source>A block fills {0} of a warp&apos;s {1} lanes.</source>
        <comment>block-size.lanes</comment>
        <translation>Ein Block füllt {0} der {1} Lanes eines Warps.</translation>
    </message>
    <message>
        <source>The grid uses {0} of {1} SMs.</source>
        <comment>block-size.sms</comment>
        <translation>Das Grid nutzt {0} von {1} SMs.</translation>
    </message>
    <message>
        <source>A warp&apos;s accesses touch an estimated {0} cache lines each, and would touch {1}.</source>
        <comment>block-size.lines</comment>
        <translation>Die Zugriffe eines Warps berühren je geschätzt {0} Cachezeilen; danach wären es {1}.</translation>
    </message>
    <message>
        <source>Occupancy goes from {0} to {1}.</source>
        <comment>block-size.occupancy</comment>
        <translation>Die Belegung geht von {0} auf {1}.</translation>
    </message>
    <message>
        <source>The blocks would spread more evenly over the SMs.</source>
        <comment>block-size.waves</comment>
        <translation>Die Blöcke würden sich gleichmäßiger auf die SMs verteilen.</translation>
    </message>
    <message>
        <source>A block has {0} threads, and {1} allows {2}.</source>
        <comment>block-size.limit</comment>
        <translation>Ein Block hat {0} Threads, und {1} erlaubt {2}.</translation>
    </message>
    <message>
        <source>Blocks of {0} do not divide {1} items, and the launch failed.</source>
        <comment>block-size.undivided</comment>
        <translation>Blöcke von {0} teilen {1} Elemente nicht, und der Start schlug fehl.</translation>
    </message>
    <message>
        <source>Keep the device busy before this call.</source>
        <comment>idle-device.feed</comment>
        <translation>Halten Sie das Gerät vor diesem Aufruf beschäftigt.</translation>
    </message>
    <message>
        <source>Launch first and do the host&apos;s work while the kernel runs, or shorten that work.</source>
        <comment>idle-device.how</comment>
        <translation>Starten Sie zuerst und erledigen Sie die Host-Arbeit, während der Kernel läuft, oder verkürzen Sie diese Arbeit.</translation>
    </message>
    <message>
        <source>Gaps in which device {0} waited for the host: {1}, of {2} in all. It was busy for {3}.</source>
        <comment>idle-device.gaps</comment>
        <translation>Lücken, in denen Gerät {0} auf den Host wartete: {1}, zusammen {2}. Beschäftigt war es {3}.</translation>
    </message>
    <message>
        <source>Launch fewer and longer kernels than {0}.</source>
        <comment>launch-bound.fuse</comment>
        <translation>Starten Sie weniger und längere Kernel als {0}.</translation>
    </message>
    <message>
        <source>Fuse them, move their loop into the kernel, or batch their data.</source>
        <comment>launch-bound.opencl</comment>
        <translation>Verschmelzen Sie sie, verlegen Sie ihre Schleife in den Kernel oder bündeln Sie ihre Daten.</translation>
    </message>
    <message>
        <source>Fuse them, batch their data, or capture their loop in a CUDA graph.</source>
        <comment>launch-bound.cuda</comment>
        <translation>Verschmelzen Sie sie, bündeln Sie ihre Daten oder fassen Sie ihre Schleife in einen CUDA-Graphen.</translation>
    </message>
    <message>
        <source>{0} short launches run for {1} on average, and the device idles for {2} before each.</source>
        <comment>launch-bound.gaps</comment>
        <translation>{0} kurze Starts laufen im Mittel {1}, und vor jedem ist das Gerät {2} untätig.</translation>
    </message>
    <message>
        <source>Drop this wait.</source>
        <comment>needless-sync.drop</comment>
        <translation>Streichen Sie dieses Warten.</translation>
    </message>
    <message>
        <source>The stream keeps its order anyway. To time kernels, use events.</source>
        <comment>needless-sync.how</comment>
        <translation>Der Stream hält seine Reihenfolge ohnehin ein. Messen Sie Kernel mit Events.</translation>
    </message>
    <message>
        <source>Waits after which the host took no result and launched on the same stream: {0}. The device idles after each.</source>
        <comment>needless-sync.count</comment>
        <translation>Wartevorgänge, nach denen der Host kein Ergebnis nahm und im selben Stream startete: {0}. Nach jedem ist das Gerät untätig.</translation>
    </message>
    <message>
        <source>Keep it if the host then reads a CL_MEM_USE_HOST_PTR array in place.</source>
        <comment>needless-sync.in-place</comment>
        <translation>Behalten Sie es, wenn der Host danach ein CL_MEM_USE_HOST_PTR-Array direkt liest.</translation>
    </message>
    <message>
        <source>Pin the host memory of this copy.</source>
        <comment>pageable-transfer.pin</comment>
        <translation>Pinnen Sie den Host-Speicher dieser Kopie.</translation>
    </message>
    <message>
        <source>Allocate it once with cudaMallocHost, or map a CL_MEM_ALLOC_HOST_PTR buffer.</source>
        <comment>pageable-transfer.how</comment>
        <translation>Reservieren Sie ihn einmal mit cudaMallocHost, oder mappen Sie einen CL_MEM_ALLOC_HOST_PTR-Puffer.</translation>
    </message>
    <message>
        <source>Copies through pageable memory: {0}, with {1}, at {2}/s. Pinned memory would reach about {3}/s.</source>
        <comment>pageable-transfer.rate</comment>
        <translation>Kopien über auslagerbaren Speicher: {0}, mit {1}, bei {2}/s. Gepinnter Speicher erreichte etwa {3}/s.</translation>
    </message>
    <message>
        <source>Run {0} on the host.</source>
        <comment>placement.host</comment>
        <translation>Führen Sie {0} auf dem Host aus.</translation>
    </message>
    <message>
        <source>Or keep its data on the device for more work between the copies.</source>
        <comment>placement.keep</comment>
        <translation>Oder lassen Sie seine Daten für mehr Arbeit zwischen den Kopien auf dem Gerät.</translation>
    </message>
    <message>
        <source>Its copies take {0} and the kernel {1}. On all of the host&apos;s cores it would take an estimated {2}.</source>
        <comment>placement.copies</comment>
        <translation>Seine Kopien dauern {0}, der Kernel {1}. Auf allen Kernen des Hosts bräuchte er geschätzt {2}.</translation>
    </message>
    <message>
        <source>Run {0} on {1}.</source>
        <comment>placement.device</comment>
        <translation>Führen Sie {0} auf {1} aus.</translation>
    </message>
    <message>
        <source>There a launch took {0} ({1} to {2}) and its copies {3}, against {4} ({5} to {6}) and {7}, with the same output.</source>
        <comment>placement.measured</comment>
        <translation>Dort dauerte ein Start {0} ({1} bis {2}) und seine Kopien {3}, statt {4} ({5} bis {6}) und {7}, bei gleicher Ausgabe.</translation>
    </message>
    <message>
        <source>Move the host&apos;s step after this download into a kernel.</source>
        <comment>placement.host-step</comment>
        <translation>Verlegen Sie den Host-Schritt nach diesem Download in einen Kernel.</translation>
    </message>
    <message>
        <source>Times that data came to the host and went back, with no kernel on it between: {0}. The copies take {1}.</source>
        <comment>placement.round-trips</comment>
        <translation>So oft gingen Daten zum Host und zurück, ohne Kernel dazwischen: {0}. Die Kopien dauern {1}.</translation>
    </message>
    <message>
        <source>Give device {0} {1} of the work, not {2}.</source>
        <comment>placement.balance</comment>
        <translation>Geben Sie Gerät {0} {1} der Arbeit statt {2}.</translation>
    </message>
    <message>
        <source>Its kernels take {0}, and those of the least busy device {1}.</source>
        <comment>placement.uneven</comment>
        <translation>Seine Kernel dauern {0}, die des am wenigsten beschäftigten Geräts {1}.</translation>
    </message>
    <message>
        <source>Drop this upload.</source>
        <comment>redundant-transfer.drop</comment>
        <translation>Streichen Sie diesen Upload.</translation>
    </message>
    <message>
        <source>Uploads that nothing read before they were overwritten or the program ended: {0}, with {1}.</source>
        <comment>redundant-transfer.unused</comment>
        <translation>Uploads, die nichts las, bevor sie überschrieben wurden oder das Programm endete: {0}, mit {1}.</translation>
    </message>
    <message>
        <source>Upload this data once.</source>
        <comment>redundant-transfer.upload-once</comment>
        <translation>Laden Sie diese Daten nur einmal hoch.</translation>
    </message>
    <message>
        <source>Keep its buffer and move the copy out of the loop, or skip it while the data is the same.</source>
        <comment>redundant-transfer.hoist</comment>
        <translation>Behalten Sie den Puffer und ziehen Sie die Kopie aus der Schleife, oder lassen Sie sie aus, solange die Daten gleich sind.</translation>
    </message>
    <message>
        <source>Uploads of what the device already had: {0}, with {1}.</source>
        <comment>redundant-transfer.same-upload</comment>
        <translation>Uploads von Daten, die das Gerät schon hatte: {0}, mit {1}.</translation>
    </message>
    <message>
        <source>Download this data only when it has changed.</source>
        <comment>redundant-transfer.download-once</comment>
        <translation>Laden Sie diese Daten nur herunter, wenn sie sich geändert haben.</translation>
    </message>
    <message>
        <source>Keep the host&apos;s earlier copy in its place.</source>
        <comment>redundant-transfer.keep</comment>
        <translation>Verwenden Sie stattdessen die frühere Kopie des Hosts.</translation>
    </message>
    <message>
        <source>Downloads of what nothing had written since the host last had it: {0}, with {1}.</source>
        <comment>redundant-transfer.same-download</comment>
        <translation>Downloads von Daten, die nichts geschrieben hatte, seit der Host sie zuletzt hatte: {0}, mit {1}.</translation>
    </message>
    <message>
        <source>Hold {1} to {0} registers a thread.</source>
        <comment>registers.cut</comment>
        <translation>Begrenzen Sie {1} auf {0} Register je Thread.</translation>
    </message>
    <message>
        <source>Use __launch_bounds__({0}, {1}), or -cl-nv-maxrregcount={2} in OpenCL, and check that little spills.</source>
        <comment>registers.how</comment>
        <translation>Verwenden Sie __launch_bounds__({0}, {1}) oder in OpenCL -cl-nv-maxrregcount={2}, und prüfen Sie, dass wenig ausgelagert wird.</translation>
    </message>
    <message>
        <source>{0} threads of {1} registers are more than {2} gives a block.</source>
        <comment>registers.limit</comment>
        <translation>{0} Threads mit je {1} Registern sind mehr, als {2} einem Block gibt.</translation>
    </message>
    <message>
        <source>Its {0} registers are what limits occupancy.</source>
        <comment>registers.limiter</comment>
        <translation>Seine {0} Register begrenzen die Belegung.</translation>
    </message>
    <message>
        <source>Cut the shared memory of {1} to {0} bytes a block.</source>
        <comment>shared-memory.cut</comment>
        <translation>Senken Sie das Shared Memory von {1} auf {0} Bytes je Block.</translation>
    </message>
    <message>
        <source>Or opt in to more, with cudaFuncSetAttribute and cudaFuncAttributeMaxDynamicSharedMemorySize.</source>
        <comment>shared-memory.opt-in</comment>
        <translation>Oder fordern Sie mit cudaFuncSetAttribute und cudaFuncAttributeMaxDynamicSharedMemorySize mehr an.</translation>
    </message>
    <message>
        <source>It asks for {0} bytes, and {1} allows {2}.</source>
        <comment>shared-memory.limit</comment>
        <translation>Er fordert {0} Bytes an, und {1} erlaubt {2}.</translation>
    </message>
    <message>
        <source>Use smaller tiles, or let more threads share them.</source>
        <comment>shared-memory.how</comment>
        <translation>Verwenden Sie kleinere Kacheln, oder lassen Sie mehr Threads sie teilen.</translation>
    </message>
    <message>
        <source>Its {0} bytes are what limits occupancy.</source>
        <comment>shared-memory.limiter</comment>
        <translation>Seine {0} Bytes begrenzen die Belegung.</translation>
    </message>
    <message>
        <source>Give {1} at least {0} blocks.</source>
        <comment>small-grid.grow</comment>
        <translation>Geben Sie {1} mindestens {0} Blöcke.</translation>
    </message>
    <message>
        <source>Split its loops over more threads, or batch several launches into one.</source>
        <comment>small-grid.how</comment>
        <translation>Verteilen Sie seine Schleifen auf mehr Threads, oder fassen Sie mehrere Starts zu einem zusammen.</translation>
    </message>
    <message>
        <source>Its grid of {0} leaves {1} of the device&apos;s {2} compute units idle.</source>
        <comment>small-grid.idle</comment>
        <translation>Sein Grid von {0} lässt {1} der {2} Recheneinheiten des Geräts untätig.</translation>
    </message>
    <message>
        <source>Events are missing from a part of the run, so needless copies, waits and idle time were not looked for.</source>
        <comment>note.holes</comment>
        <translation>In einem Teil des Laufs fehlen Ereignisse, daher wurde nicht nach unnötigen Kopien, Wartezeiten und Leerlauf gesucht.</translation>
    </message>
    <message>
        <source>The trace map is older than its model, so the elements may be out of date.</source>
        <comment>note.stale-map</comment>
        <translation>Die Trace-Map ist älter als ihr Modell, die Elemente können also veraltet sein.</translation>
    </message>
    <message>
        <source>The file does not name its device, so no block size is predicted. Choose one to get advice for.</source>
        <comment>note.unnamed-device</comment>
        <translation>Die Datei nennt ihr Gerät nicht, daher wird keine Blockgröße vorhergesagt. Wählen Sie eines, für das Sie Hinweise möchten.</translation>
    </message>
    <message>
        <source>The file has no start times or no calls, so needless copies, waits and idle time were not looked for.</source>
        <comment>note.no-timeline</comment>
        <translation>Die Datei hat keine Startzeiten oder keine Aufrufe, daher wurde nicht nach unnötigen Kopien, Wartezeiten und Leerlauf gesucht.</translation>
    </message>
    <message>
        <source>Saves up to {0}.</source>
        <comment>gain.alone-at-most</comment>
        <translation>Spart bis zu {0}.</translation>
    </message>
    <message>
        <source>Saves about {0}.</source>
        <comment>gain.alone</comment>
        <translation>Spart etwa {0}.</translation>
    </message>
    <message>
        <source>Meanwhile the host ran mostly {0}.</source>
        <comment>idle-device.code</comment>
        <translation>Währenddessen führte der Host vor allem {0} aus.</translation>
    </message>
    <message>
        <source>Send this message earlier, or do other work before waiting for it.</source>
        <comment>late-sender.earlier</comment>
        <translation>Senden Sie diese Nachricht früher, oder erledigen Sie vor dem Warten andere Arbeit.</translation>
    </message>
    <message>
        <source>Compute what goes to other ranks first, and send it with MPI_Isend before the rest.</source>
        <comment>late-sender.how</comment>
        <translation>Berechnen Sie zuerst, was an andere Ränge geht, und senden Sie es vor dem Rest mit MPI_Isend.</translation>
    </message>
    <message>
        <source>Calls in which rank {0} waited for a message that was not sent yet: {1}, for {2} in all.</source>
        <comment>late-sender.waits</comment>
        <translation>Aufrufe, in denen Rang {0} auf eine noch nicht gesendete Nachricht wartete: {1}, insgesamt {2}.</translation>
    </message>
    <message>
        <source>The longest wait was for rank {0}, which sends at {1}.</source>
        <comment>late-sender.sender</comment>
        <translation>Am längsten wurde auf Rang {0} gewartet, der in {1} sendet.</translation>
    </message>
    <message>
        <source>Move work from rank {0} to the others.</source>
        <comment>load-balance.ranks</comment>
        <translation>Verlagern Sie Arbeit von Rang {0} auf die anderen.</translation>
    </message>
    <message>
        <source>Rank {0} spends {1} communicating or waiting, mostly in {2}, and rank {3} only {4}.</source>
        <comment>load-balance.rank-times</comment>
        <translation>Rang {0} kommuniziert oder wartet {1} lang, vor allem in {2}, und Rang {3} nur {4}.</translation>
    </message>
    <message>
        <source>Spread this region&apos;s work evenly over its threads.</source>
        <comment>load-balance.threads</comment>
        <translation>Verteilen Sie die Arbeit dieser Region gleichmäßig auf ihre Threads.</translation>
    </message>
    <message>
        <source>For a loop, try schedule(dynamic) or schedule(guided).</source>
        <comment>load-balance.schedule</comment>
        <translation>Versuchen Sie bei einer Schleife schedule(dynamic) oder schedule(guided).</translation>
    </message>
    <message>
        <source>The busiest of {0} threads works for {1}, and the mean one for {2}.</source>
        <comment>load-balance.thread-times</comment>
        <translation>Der am stärksten belastete von {0} Threads arbeitet {1}, der durchschnittliche {2}.</translation>
    </message>
    <message>
        <source>Give the device {0} of the work, and not {1}.</source>
        <comment>load-balance.share</comment>
        <translation>Geben Sie dem Gerät {0} der Arbeit statt {1}.</translation>
    </message>
    <message>
        <source>Side by side, the device computes for {0} and the host for {1}. Each is taken to scale with its share.</source>
        <comment>load-balance.sides</comment>
        <translation>Nebeneinander rechnet das Gerät {0} und der Host {1}. Beide Zeiten gelten als proportional zum Anteil.</translation>
    </message>
    <message>
        <source>This ran on a CPU, which has no warps: the advice is for a GPU.</source>
        <comment>counters.cpu</comment>
        <translation>Dies lief auf einer CPU, die keine Warps hat: Der Rat gilt für eine GPU.</translation>
    </message>
    <message>
        <source>By the counters, {0} of its global accesses are far apart along x.</source>
        <comment>block-size.counted</comment>
        <translation>Laut den Zählern liegen {0} seiner globalen Zugriffe entlang x weit auseinander.</translation>
    </message>
    <message>
        <source>Even out the loop on line {0} of {1} within a warp.</source>
        <comment>divergence.loop</comment>
        <translation>Gleichen Sie die Schleife in Zeile {0} von {1} innerhalb eines Warps aus.</translation>
    </message>
    <message>
        <source>Sort the work by its length, or share a long loop among {0} work-items.</source>
        <comment>divergence.sort</comment>
        <translation>Sortieren Sie die Arbeit nach ihrer Länge, oder verteilen Sie eine lange Schleife auf {0} Work-Items.</translation>
    </message>
    <message>
        <source>Make whole warps agree at line {0} of {1}.</source>
        <comment>divergence.branch</comment>
        <translation>Lassen Sie ganze Warps in Zeile {0} von {1} denselben Weg nehmen.</translation>
    </message>
    <message>
        <source>Order the work so that each {0} neighbouring work-items go the same way.</source>
        <comment>divergence.group</comment>
        <translation>Ordnen Sie die Arbeit so, dass je {0} benachbarte Work-Items denselben Weg gehen.</translation>
    </message>
    <message>
        <source>A warp&apos;s work-items disagreed {0} times, in about {1} of its evaluations. The branch guards an estimated {2} of the kernel&apos;s work.</source>
        <comment>divergence.counted</comment>
        <translation>Die Work-Items eines Warps gingen {0}-mal getrennte Wege, bei etwa {1} der Auswertungen. Hinter der Verzweigung liegen geschätzt {2} der Arbeit des Kernels.</translation>
    </message>
    <message>
        <source>Let neighbouring work-items use neighbouring addresses on line {0} of {1}.</source>
        <comment>uncoalesced.order</comment>
        <translation>Lassen Sie benachbarte Work-Items in Zeile {0} von {1} benachbarte Adressen nutzen.</translation>
    </message>
    <message>
        <source>In a sample of warps, the line needed {0} of the memory that it moved.</source>
        <comment>uncoalesced.sectors</comment>
        <translation>In einer Stichprobe von Warps brauchte die Zeile {0} des Speichers, den sie bewegte.</translation>
    </message>
    <message>
        <source>They have no common stride: sort the indices, or fetch the data into local memory in order.</source>
        <comment>uncoalesced.gather</comment>
        <translation>Sie haben keine gemeinsame Schrittweite: Sortieren Sie die Indizes, oder holen Sie die Daten der Reihe nach in den lokalen Speicher.</translation>
    </message>
    <message>
        <source>Their stride is {0} bytes, for elements of {1}: swap the indices, transpose the array, or split its structs into arrays.</source>
        <comment>uncoalesced.layout</comment>
        <translation>Ihre Schrittweite beträgt {0} Bytes, bei Elementen von {1}: Vertauschen Sie die Indizes, transponieren Sie das Array, oder teilen Sie seine Structs in Arrays auf.</translation>
    </message>
    <message>
        <source>Set OMP_PLACES=&quot;{0}&quot; and OMP_PROC_BIND=close.</source>
        <comment>affinity.places</comment>
        <translation>Setzen Sie OMP_PLACES=&quot;{0}&quot; und OMP_PROC_BIND=close.</translation>
    </message>
    <message>
        <source>A program that is bound by memory bandwidth may do better spread out, so compare the times.</source>
        <comment>affinity.bandwidth</comment>
        <translation>Ein Programm, das die Speicherbandbreite begrenzt, läuft verteilt womöglich besser; vergleichen Sie die Zeiten.</translation>
    </message>
    <message>
        <source>The threads share {0}. It would travel an estimated {1} as far as between unbound threads.</source>
        <comment>affinity.unbound</comment>
        <translation>Die Threads teilen {0}. Deren Weg betrüge geschätzt {1} des Wegs zwischen ungebundenen Threads.</translation>
    </message>
    <message>
        <source>The threads share {0}. It would travel an estimated {1} as far as in this run.</source>
        <comment>affinity.seen</comment>
        <translation>Die Threads teilen {0}. Deren Weg betrüge geschätzt {1} des Wegs in diesem Lauf.</translation>
    </message>
    <message>
        <source>Align {0} to {1} bytes.</source>
        <comment>alignment.align</comment>
        <translation>Richten Sie {0} auf {1} Bytes aus.</translation>
    </message>
    <message>
        <source>Its elements are {0} bytes apart: pad them, or do not pack them.</source>
        <comment>alignment.pad</comment>
        <translation>Die Elemente liegen {0} Bytes auseinander: Füllen Sie sie auf, oder packen Sie sie nicht.</translation>
    </message>
    <message>
        <source>Use aligned_alloc or alignas, and pad rows to a multiple of that.</source>
        <comment>alignment.allocate</comment>
        <translation>Verwenden Sie aligned_alloc oder alignas, und füllen Sie Zeilen auf ein Vielfaches davon auf.</translation>
    </message>
    <message>
        <source>{0} of these accesses straddle two cache lines, which costs {1} ns each on the recorded machine.</source>
        <comment>alignment.splits</comment>
        <translation>{0} dieser Zugriffe liegen auf zwei Cache-Zeilen, was auf dem aufgezeichneten Rechner je {1} ns kostet.</translation>
    </message>
    <message>
        <source>Split {0}: give the fields that this loop uses an array of their own.</source>
        <comment>array-split.fields</comment>
        <translation>Teilen Sie {0} auf: Geben Sie den Feldern, die diese Schleife nutzt, ein eigenes Array.</translation>
    </message>
    <message>
        <source>The loop uses {0} of every {1} bytes, over a working set of {2}.</source>
        <comment>array-split.used</comment>
        <translation>Die Schleife nutzt {0} von je {1} Bytes, bei einer Arbeitsmenge von {2}.</translation>
    </message>
    <message>
        <source>It has {0} of the traced accesses.</source>
        <comment>memory.share</comment>
        <translation>Auf sie entfallen {0} der verfolgten Zugriffe.</translation>
    </message>
    <message>
        <source>Give each thread&apos;s part of {0} a cache line of its own.</source>
        <comment>false-sharing.pad</comment>
        <translation>Geben Sie dem Teil jedes Threads von {0} eine eigene Cache-Zeile.</translation>
    </message>
    <message>
        <source>Hand out the iterations in larger chunks, as schedule(static) does.</source>
        <comment>false-sharing.chunks</comment>
        <translation>Verteilen Sie die Iterationen in größeren Stücken, wie schedule(static) es tut.</translation>
    </message>
    <message>
        <source>Pad and align the parts to 64 bytes, or add up in a local variable and store once.</source>
        <comment>false-sharing.local</comment>
        <translation>Füllen Sie die Teile auf 64 Bytes auf und richten Sie sie aus, oder summieren Sie lokal und speichern Sie einmal.</translation>
    </message>
    <message>
        <source>Between the same barriers, {0} threads use different bytes of the same lines: {1} contended accesses, {2} of all traced.</source>
        <comment>false-sharing.count</comment>
        <translation>Zwischen denselben Barrieren nutzen {0} Threads verschiedene Bytes derselben Zeilen: {1} umkämpfte Zugriffe, {2} aller verfolgten.</translation>
    </message>
    <message>
        <source>Make the loop on line {0} the innermost, inside the one on line {1}.</source>
        <comment>loop-interchange.lines</comment>
        <translation>Machen Sie die Schleife in Zeile {0} zur innersten, innerhalb der in Zeile {1}.</translation>
    </message>
    <message>
        <source>Make the outer loop of {0} trips the innermost.</source>
        <comment>loop-interchange.trips</comment>
        <translation>Machen Sie die äußere Schleife mit {0} Durchläufen zur innersten.</translation>
    </message>
    <message>
        <source>That is right only if its iterations do not depend on each other&apos;s order.</source>
        <comment>loop-interchange.check</comment>
        <translation>Das ist nur richtig, wenn die Reihenfolge ihrer Iterationen keine Rolle spielt.</translation>
    </message>
    <message>
        <source>Each access takes another cache line of {0}, in the pattern {1}.</source>
        <comment>loop-interchange.pattern</comment>
        <translation>Jeder Zugriff trifft eine andere Cache-Zeile von {0}, im Muster {1}.</translation>
    </message>
    <message>
        <source>The nest has {0} of the traced accesses, and would go through {1} of the lines.</source>
        <comment>loop-interchange.traffic</comment>
        <translation>Auf das Nest entfallen {0} der verfolgten Zugriffe, und es durchliefe {1} der Zeilen.</translation>
    </message>
    <message>
        <source>Set OMP_NUM_THREADS={0}.</source>
        <comment>thread-count.set</comment>
        <translation>Setzen Sie OMP_NUM_THREADS={0}.</translation>
    </message>
    <message>
        <source>The whole program took {0} that way, and {1} with {2}, as medians of {3} runs.</source>
        <comment>thread-count.times</comment>
        <translation>Das ganze Programm brauchte so {0}, und {1} mit {2}, als Mediane von {3} Läufen.</translation>
    </message>
    <message>
        <source>The line needed {0} of the memory that it moved.</source>
        <comment>uncoalesced.counted</comment>
        <translation>Die Zeile brauchte {0} des Speichers, den sie bewegt hat.</translation>
    </message>
    <message>
        <source>Their stride is at least {0} bytes, for elements of {1}: swap the indices, transpose the array, split its structs into arrays, or sort a gather&apos;s indices.</source>
        <comment>uncoalesced.apart</comment>
        <translation>Ihr Abstand beträgt mindestens {0} Bytes, bei Elementen von {1}: Vertauschen Sie die Indizes, transponieren Sie das Array, zerlegen Sie seine Strukturen in Arrays oder sortieren Sie die Indizes eines Gathers.</translation>
    </message>
    <message>
        <source>The device would save {0}. In a replay of the run, other work hides all but {1} of that.</source>
        <comment>gain.hidden</comment>
        <translation>Das Gerät würde {0} sparen. In einer Wiederholung des Laufs verdeckt andere Arbeit davon alles bis auf {1}.</translation>
    </message>
    <message>
        <source>These rules saw the kernels only from outside. Recording with --counters looks inside them, and warpline tune measures other blocks.</source>
        <comment>note.look-inside</comment>
        <translation>Diese Regeln sahen die Kernel nur von außen. Eine Aufzeichnung mit --counters blickt in sie hinein, und warpline tune misst andere Blöcke.</translation>
    </message>
    <message>
        <source>Give {1} about {0} threads.</source>
        <comment>small-grid.threads</comment>
        <translation>Geben Sie {1} etwa {0} Threads.</translation>
    </message>
    <message>
        <source>Its {0} threads fill {1} of the device, and at least {2} of their time goes on waiting for results, with no other warp to run meanwhile.</source>
        <comment>small-grid.latency</comment>
        <translation>Seine {0} Threads füllen {1} des Geräts und warten mindestens {2} ihrer Zeit auf Ergebnisse, ohne dass inzwischen ein anderer Warp laufen kann.</translation>
    </message>
    <message>
        <source>On {0}, {1} threads took turns on {2} processors. They waited for each other for {3} in all, and a thread that waits mostly keeps its processor.</source>
        <comment>thread-count.crowded</comment>
        <translation>Auf {0} wechselten sich {1} Threads auf {2} Prozessoren ab. Sie warteten insgesamt {3} aufeinander, und ein wartender Thread behält meist seinen Prozessor.</translation>
    </message>
</context>
<context>
    <name>CounterColumns</name>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>Time≈</source>
        <translation>Zeit≈</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>Läufe</translation>
    </message>
    <message>
        <source>Loads</source>
        <translation>Lesen</translation>
    </message>
    <message>
        <source>Stores</source>
        <translation>Schreiben</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>Div.</source>
        <comment>divergent branches</comment>
        <translation>Div.</translation>
    </message>
    <message>
        <source>Coal≈</source>
        <comment>coalescing</comment>
        <translation>Koal≈</translation>
    </message>
    <message>
        <source>Coal.</source>
        <comment>coalescing</comment>
        <translation>Koal.</translation>
    </message>
</context>
<context>
    <name>Design</name>
    <message>
        <source>Launches: %1, in %2</source>
        <translation>Starts: %1, in %2</translation>
    </message>
    <message>
        <source>Runs on the host: %1, in %2</source>
        <translation>Läufe auf dem Host: %1, in %2</translation>
    </message>
    <message>
        <source>Copies: %1, in %2</source>
        <translation>Kopien: %1, in %2</translation>
    </message>
</context>
<context>
    <name>Model</name>
    <message>
        <source>No kernel was launched.</source>
        <translation>Es wurde kein Kernel gestartet.</translation>
    </message>
    <message>
        <source>Nothing was copied.</source>
        <translation>Es wurde nichts kopiert.</translation>
    </message>
    <message>
        <source>No buffer was allocated.</source>
        <translation>Es wurde kein Puffer angelegt.</translation>
    </message>
    <message>
        <source>No device was opened.</source>
        <translation>Es wurde kein Gerät geöffnet.</translation>
    </message>
    <message>
        <source>No OpenCL program was built.</source>
        <translation>Es wurde kein OpenCL-Programm gebaut.</translation>
    </message>
    <message>
        <source>Nothing was tuned. `warpline tune` tries other blocks.</source>
        <translation>Es gab kein Tuning. `warpline tune` probiert andere Blöcke aus.</translation>
    </message>
    <message>
        <source>Nothing was lost.</source>
        <translation>Nichts ging verloren.</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>Richtung</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Transfers</source>
        <translation>Transfers</translation>
    </message>
    <message>
        <source>Bandwidth</source>
        <translation>Bandbreite</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>Min.</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>Max.</translation>
    </message>
    <message>
        <source>Buffer</source>
        <translation>Puffer</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>Allocated at</source>
        <translation>Angelegt in</translation>
    </message>
    <message>
        <source>Lives on</source>
        <translation>Liegt auf</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>Until</source>
        <translation>Bis</translation>
    </message>
    <message>
        <source>Times</source>
        <translation>Anzahl</translation>
    </message>
    <message>
        <source>Moved</source>
        <translation>Bewegt</translation>
    </message>
    <message>
        <source>Put there by</source>
        <translation>Dorthin durch</translation>
    </message>
    <message>
        <source>At</source>
        <translation>In</translation>
    </message>
    <message>
        <source>Buffers were followed only from {0} to {1}. Select another range for a later part; “warpline show buffers” reads all of the run.</source>
        <translation>Die Puffer wurden nur von {0} bis {1} verfolgt. Wählen Sie für einen späteren Teil einen anderen Bereich; „warpline show buffers“ liest den ganzen Lauf.</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>Gesamt</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>Mittel</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>Funktion</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>Aufrufe</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>Bereich</translation>
    </message>
    <message>
        <source>Visits</source>
        <translation>Besuche</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>Anteil</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>Ereignisse</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>Bytes</translation>
    </message>
    <message>
        <source>Call</source>
        <translation>Aufruf</translation>
    </message>
    <message>
        <source>Called at</source>
        <translation>Aufgerufen in</translation>
    </message>
    <message>
        <source>Occupancy does not apply to a CPU: each core runs one block at a time.</source>
        <translation>Auf einer CPU gibt es keine Belegung: Jeder Kern führt einen Block nach dem anderen aus.</translation>
    </message>
    <message>
        <source>Occupancy is unknown on {0}: neither its driver nor a device file gives its {1}.</source>
        <translation>Die Belegung auf {0} ist unbekannt: Weder Treiber noch Gerätedatei nennen {1}.</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>Starts</translation>
    </message>
    <message>
        <source>The edges are estimates, within 1%.</source>
        <translation>Die Grenzen sind Schätzungen, auf 1 % genau.</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>unbekannt</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Beginn</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>Prozess</translation>
    </message>
    <message>
        <source>Queued for</source>
        <translation>Eingereiht für</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>Stream</translation>
    </message>
    <message>
        <source>{0} from {1}</source>
        <translation>{0} aus {1}</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>Grid</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>Threads</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>Register</translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation>Shared Memory</translation>
    </message>
    <message>
        <source>Graph node</source>
        <translation>Graphknoten</translation>
    </message>
    <message>
        <source>Argument {0}</source>
        <translation>Argument {0}</translation>
    </message>
    <message>
        <source>Host memory</source>
        <translation>Host-Speicher</translation>
    </message>
    <message>
        <source>From buffer</source>
        <translation>Aus Puffer</translation>
    </message>
    <message>
        <source>To buffer</source>
        <translation>In Puffer</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>Thread</translation>
    </message>
    <message>
        <source>Error code</source>
        <translation>Fehlercode</translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>Angelegt</translation>
    </message>
    <message>
        <source>Released</source>
        <translation>Freigegeben</translation>
    </message>
    <message>
        <source>Shortest</source>
        <translation>Kürzester</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>Längster</translation>
    </message>
    <message>
        <source>Launched at</source>
        <translation>Gestartet in</translation>
    </message>
    <message>
        <source>launch</source>
        <translation>Start</translation>
    </message>
    <message>
        <source>launches</source>
        <translation>Starts</translation>
    </message>
    <message>
        <source>Occupancy is unknown where the driver reports no registers. The calculator takes yours.</source>
        <translation>Die Belegung ist unbekannt, wo der Treiber keine Register meldet. Im Rechner können Sie sie angeben.</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>Median</translation>
    </message>
    <message>
        <source>Occupancy</source>
        <translation>Belegung</translation>
    </message>
    <message>
        <source>Median ≈</source>
        <translation>Median ≈</translation>
    </message>
    <message>
        <source>The medians are estimates, within 1%.</source>
        <translation>Die Mediane sind Schätzungen, auf 1 % genau.</translation>
    </message>
    <message>
        <source>This launch cannot run on {0}</source>
        <translation>Dieser Start kann auf {0} nicht laufen</translation>
    </message>
    <message>
        <source>{0}: a block has at most {1} bytes of shared memory.</source>
        <translation>{0}: Ein Block hat höchstens {1} Bytes Shared Memory.</translation>
    </message>
    <message>
        <source>{0}: a thread has at most {1} registers.</source>
        <translation>{0}: Ein Thread hat höchstens {1} Register.</translation>
    </message>
    <message>
        <source>{0}: its warps need more registers than a block can have ({1}).</source>
        <translation>{0}: Seine Warps brauchen mehr Register, als ein Block haben kann ({1}).</translation>
    </message>
    <message>
        <source>{0}: a block has at most {1} threads.</source>
        <translation>{0}: Ein Block hat höchstens {1} Threads.</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>Befehl</translation>
    </message>
    <message>
        <source>Processes</source>
        <translation>Prozesse</translation>
    </message>
    <message>
        <source>Kernel launches</source>
        <translation>Kernelstarts</translation>
    </message>
    <message>
        <source>Time in kernels</source>
        <translation>Zeit in Kerneln</translation>
    </message>
    <message>
        <source>Transferred</source>
        <translation>Übertragen</translation>
    </message>
    <message>
        <source>Time in transfers</source>
        <translation>Zeit in Transfers</translation>
    </message>
    <message>
        <source>API calls</source>
        <translation>API-Aufrufe</translation>
    </message>
    <message>
        <source>Time in waits</source>
        <translation>Wartezeit</translation>
    </message>
    <message>
        <source>Time in builds and loads</source>
        <translation>Zeit für Bauen und Laden</translation>
    </message>
    <message>
        <source>Exit status</source>
        <translation>Exit-Status</translation>
    </message>
    <message>
        <source>Lost events</source>
        <translation>Verlorene Ereignisse</translation>
    </message>
    <message>
        <source>Complete</source>
        <translation>Vollständig</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>CC</source>
        <translation>CC</translation>
    </message>
    <message>
        <source>Units</source>
        <translation>Einheiten</translation>
    </message>
    <message>
        <source>Driver</source>
        <translation>Treiber</translation>
    </message>
    <message>
        <source>API</source>
        <translation>API</translation>
    </message>
    <message>
        <source>In kernels</source>
        <translation>In Kerneln</translation>
    </message>
    <message>
        <source>Build</source>
        <translation>Build</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>Optionen</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Protokoll</translation>
    </message>
    <message>
        <source>Built at</source>
        <translation>Gebaut in</translation>
    </message>
    <message>
        <source>Subject</source>
        <translation>Gegenstand</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Notiz</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>Verlust</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>Anzahl</translation>
    </message>
    <message>
        <source>No line of your own code is on this call stack. Either the program was built without -g, or a library made the call from a thread of its own.</source>
        <translation>Auf diesem Aufrufstapel liegt keine Zeile Ihres Codes. Entweder wurde das Programm ohne -g gebaut, oder eine Bibliothek rief aus einem eigenen Thread auf.</translation>
    </message>
    <message>
        <source>{0} is not in the recording: it is a library&apos;s, or could not be read while recording.</source>
        <translation>{0} ist nicht in der Aufzeichnung: Die Datei gehört zu einer Bibliothek oder war beim Aufzeichnen nicht lesbar.</translation>
    </message>
    <message>
        <source>This file was changed after the program was built, so its lines may have moved.</source>
        <translation>Diese Datei wurde nach dem Bau des Programms geändert; ihre Zeilen können verschoben sein.</translation>
    </message>
    <message>
        <source>Select a kernel or a launch to see the kernel&apos;s source.</source>
        <translation>Wählen Sie einen Kernel oder einen Start, um den Quelltext des Kernels zu sehen.</translation>
    </message>
    <message>
        <source>OpenCL program, build {0}</source>
        <translation>OpenCL-Programm, Build {0}</translation>
    </message>
    <message>
        <source>The kernel&apos;s name is not in this text; a macro or an included file defines it.</source>
        <translation>Der Name des Kernels steht nicht in diesem Text; ein Makro oder eine eingebundene Datei definiert ihn.</translation>
    </message>
    <message>
        <source>The program was created from a binary, so the driver never saw its source.</source>
        <translation>Das Programm wurde aus einer Binärdatei erzeugt; der Treiber hat seinen Quelltext nie gesehen.</translation>
    </message>
    <message>
        <source>This kernel&apos;s source is not in the recording: it comes from a library, or from a file that is not on the launch&apos;s call stack.</source>
        <translation>Der Quelltext dieses Kernels ist nicht in der Aufzeichnung: Er stammt aus einer Bibliothek oder aus einer Datei, die nicht auf dem Aufrufstapel des Starts liegt.</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>Teil</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>The overlap of kernels and copies is estimated from a sample.</source>
        <translation>Die Überlappung von Kerneln und Kopien ist aus einer Stichprobe geschätzt.</translation>
    </message>
    <message>
        <source>No call stack was recorded for this.</source>
        <translation>Hierfür wurde kein Aufrufstapel aufgezeichnet.</translation>
    </message>
    <message>
        <source>Select a kernel, a call or a transfer to see the line that made it.</source>
        <translation>Wählen Sie einen Kernel, Aufruf oder Transfer, um die auslösende Zeile zu sehen.</translation>
    </message>
    <message>
        <source>Whole name</source>
        <translation>Ganzer Name</translation>
    </message>
    <message>
        <source>Original</source>
        <translation>Original</translation>
    </message>
    <message>
        <source>Lower quartile</source>
        <translation>Unteres Quartil</translation>
    </message>
    <message>
        <source>Upper quartile</source>
        <translation>Oberes Quartil</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>Läufe</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Urteil</translation>
    </message>
    <message>
        <source>Only SELECT can run here: the console never changes a recording.</source>
        <translation>Hier läuft nur SELECT: Die Konsole ändert nie eine Aufzeichnung.</translation>
    </message>
    <message>
        <source>The query failed: {0}.</source>
        <translation>Die Abfrage schlug fehl: {0}.</translation>
    </message>
    <message>
        <source>Install a CUDA toolkit of version 12 or later, and build Warpline again.</source>
        <translation>Installieren Sie ein CUDA-Toolkit ab Version 12 und bauen Sie Warpline neu.</translation>
    </message>
    <message>
        <source>Build or unpack Warpline again.</source>
        <translation>Bauen oder entpacken Sie Warpline neu.</translation>
    </message>
    <message>
        <source>NVTX ranges</source>
        <translation>NVTX-Bereiche</translation>
    </message>
    <message>
        <source>this Warpline was built without its {0} collector. {1}</source>
        <translation>dieses Warpline wurde ohne den Kollektor für {0} gebaut. {1}</translation>
    </message>
    <message>
        <source>the recorder of {0} is gone but the program still runs, so this is the run so far.</source>
        <translation>der Rekorder von {0} ist beendet, das Programm läuft aber noch; dies ist der bisherige Lauf.</translation>
    </message>
    <message>
        <source>{0} was interrupted, and cannot be recovered now: {1}. Its data stays in {2}.</source>
        <translation>{0} wurde unterbrochen und lässt sich jetzt nicht wiederherstellen: {1}. Die Daten bleiben in {2}.</translation>
    </message>
    <message>
        <source>recovered the interrupted recording {0}.</source>
        <translation>die unterbrochene Aufzeichnung {0} wurde wiederhergestellt.</translation>
    </message>
    <message>
        <source>recovered an interrupted recording as {0}, and opened it. {1} is the older one.</source>
        <translation>eine unterbrochene Aufzeichnung wurde als {0} wiederhergestellt und geöffnet. {1} ist die ältere.</translation>
    </message>
    <message>
        <source>{0} Meanwhile, this is the older recording.</source>
        <translation>{0} Dies ist vorerst die ältere Aufzeichnung.</translation>
    </message>
    <message>
        <source>{0} is still being recorded. Open it when `warpline record` has ended.</source>
        <translation>{0} wird noch aufgezeichnet. Öffnen Sie die Datei, wenn `warpline record` beendet ist.</translation>
    </message>
    <message>
        <source>{0} was interrupted, and cannot be recovered from {1}: {2}.</source>
        <translation>{0} wurde unterbrochen und lässt sich aus {1} nicht wiederherstellen: {2}.</translation>
    </message>
    <message>
        <source>{0} is damaged, or was left by another version of Warpline, which can recover it.</source>
        <translation>{0} ist beschädigt oder stammt von einer anderen Warpline-Version, die es wiederherstellen kann.</translation>
    </message>
    <message>
        <source>No GPU activity was recorded: {0}.</source>
        <translation>Es wurde keine GPU-Aktivität aufgezeichnet: {0}.</translation>
    </message>
    <message>
        <source>{0}. These collectors were off: {1}</source>
        <translation>{0}. Diese Kollektoren waren aus: {1}</translation>
    </message>
    <message>
        <source>no collector was loaded. The program never started OpenCL or CUDA, found no driver, or cleared its environment; `warpline doctor` shows what works here. If it brings an OpenCL loader of its own, add --preload always</source>
        <translation>Es wurde kein Kollektor geladen. Das Programm hat OpenCL oder CUDA nie gestartet, keinen Treiber gefunden oder seine Umgebung geleert; `warpline doctor` zeigt, was hier funktioniert. Bringt es einen eigenen OpenCL-Loader mit, ergänzen Sie --preload always</translation>
    </message>
    <message>
        <source>the program never opened an NVTX range named &quot;{0}&quot;</source>
        <translation>Das Programm hat nie einen NVTX-Bereich namens „{0}“ geöffnet</translation>
    </message>
    <message>
        <source>the program ended after {0}, before --delay was over</source>
        <translation>Das Programm endete nach {0}, bevor --delay vorbei war</translation>
    </message>
    <message>
        <source>the program launched and copied nothing while capture was not paused</source>
        <translation>Das Programm hat außerhalb der Pausen nichts gestartet oder kopiert</translation>
    </message>
    <message>
        <source>the program launched and copied nothing in the part that --delay, --duration or --range chose</source>
        <translation>Das Programm hat in dem durch --delay, --duration oder --range gewählten Teil nichts gestartet oder kopiert</translation>
    </message>
    <message>
        <source>the program started OpenCL or CUDA, but no kernel or copy of its was seen to finish</source>
        <translation>Das Programm hat OpenCL oder CUDA gestartet, aber kein Kernel und keine Kopie wurde erkennbar fertig</translation>
    </message>
    <message>
        <source>{0} is statically linked, so no collector can enter it. Link it dynamically</source>
        <translation>{0} ist statisch gelinkt, daher kommt kein Kollektor hinein. Linken Sie es dynamisch</translation>
    </message>
    <message>
        <source>{0} is a 32-bit program, and the collectors are 64-bit</source>
        <translation>{0} ist ein 32-Bit-Programm, die Kollektoren haben 64 Bit</translation>
    </message>
    <message>
        <source>{0} is set-user-ID or set-group-ID, so the system keeps collectors out of it. Record a copy without that bit</source>
        <translation>{0} ist set-user-ID oder set-group-ID, daher hält das System Kollektoren fern. Zeichnen Sie eine Kopie ohne dieses Bit auf</translation>
    </message>
    <message>
        <source>The recorder was interrupted, and this recording was recovered from its spools.</source>
        <translation>Der Rekorder wurde unterbrochen; diese Aufzeichnung wurde aus seinen Spool-Dateien wiederhergestellt.</translation>
    </message>
    <message>
        <source>The program was ended by signal {0} ({1}).</source>
        <translation>Das Programm wurde durch Signal {0} ({1}) beendet.</translation>
    </message>
    <message>
        <source>Process {0} was still running when the recording ended.</source>
        <translation>Prozess {0} lief noch, als die Aufzeichnung endete.</translation>
    </message>
    <message>
        <source>Processes that the program started were still running when the recording ended.</source>
        <translation>Vom Programm gestartete Prozesse liefen noch, als die Aufzeichnung endete.</translation>
    </message>
    <message>
        <source>Process {0} ended without running its exit handlers, so CUDA activity of its last 100 ms may be missing.</source>
        <translation>Prozess {0} endete ohne seine Exit-Handler; CUDA-Aktivität seiner letzten 100 ms kann fehlen.</translation>
    </message>
    <message>
        <source>{0} was removed or rebuilt while it ran, so its functions and lines are unknown.</source>
        <translation>{0} wurde während des Laufs entfernt oder neu gebaut; seine Funktionen und Zeilen sind unbekannt.</translation>
    </message>
    <message>
        <source>{0} named another tool ({1}), which was not loaded.</source>
        <translation>{0} nannte ein anderes Werkzeug ({1}), das nicht geladen wurde.</translation>
    </message>
    <message>
        <source>{0}: records came faster than they could be stored. Raise --backlog, or record less with --duration or --range.</source>
        <translation>{0}: Datensätze kamen schneller, als sie gespeichert werden konnten. Erhöhen Sie --backlog, oder zeichnen Sie mit --duration oder --range weniger auf.</translation>
    </message>
    <message>
        <source>{0}: records could not be written: the disk was full, or a limit on files was reached.</source>
        <translation>{0}: Datensätze ließen sich nicht schreiben: Der Datenträger war voll oder ein Dateilimit erreicht.</translation>
    </message>
    <message>
        <source>{0}: events were dropped by a collector, most likely for lack of memory.</source>
        <translation>{0}: Ein Kollektor hat Ereignisse verworfen, wohl aus Speichermangel.</translation>
    </message>
    <message>
        <source>{0}: commands ended with an error on the device, and have no times.</source>
        <translation>{0}: Befehle endeten auf dem Gerät mit einem Fehler und haben keine Zeiten.</translation>
    </message>
    <message>
        <source>{0}: commands are recorded without a duration, because the driver gave none.</source>
        <translation>{0}: Befehle sind ohne Dauer aufgezeichnet, weil der Treiber keine nannte.</translation>
    </message>
    <message>
        <source>{0}: commands or command buffers gave no event, so their work on the device is not recorded.</source>
        <translation>{0}: Befehle oder Befehlspuffer lieferten kein Ereignis; ihre Arbeit auf dem Gerät ist nicht aufgezeichnet.</translation>
    </message>
    <message>
        <source>{0}: records were dropped by CUPTI.</source>
        <translation>{0}: CUPTI hat Datensätze verworfen.</translation>
    </message>
    <message>
        <source>{0}: commands had not been seen to finish when their process ended, and have no times.</source>
        <translation>{0}: Befehle waren beim Ende ihres Prozesses nicht erkennbar fertig und haben keine Zeiten.</translation>
    </message>
    <message>
        <source>{0}: parts of a spool could not be read; the program may have overwritten them.</source>
        <translation>{0}: Teile einer Spool-Datei waren nicht lesbar; das Programm hat sie womöglich überschrieben.</translation>
    </message>
    <message>
        <source>The program uses CUPTI itself (as torch.profiler does), and CUPTI serves one tool at a time. {0} Turn the program&apos;s own profiler off to record all of it.</source>
        <translation>Das Programm nutzt CUPTI selbst (wie torch.profiler), und CUPTI bedient nur ein Werkzeug zugleich. {0} Schalten Sie den Profiler des Programms aus, um alles aufzuzeichnen.</translation>
    </message>
    <message>
        <source>Warpline recorded CUDA until that profiler started, and then gave way.</source>
        <translation>Warpline hat CUDA bis zum Start dieses Profilers aufgezeichnet und ihm dann Platz gemacht.</translation>
    </message>
    <message>
        <source>It was there first, so no CUDA activity is recorded.</source>
        <translation>Er war zuerst da, daher ist keine CUDA-Aktivität aufgezeichnet.</translation>
    </message>
    <message>
        <source>CUPTI gave no record of {0} launches. Another user of CUPTI in the program may have taken them, or the device may have faulted.</source>
        <translation>CUPTI lieferte für {0} Starts keinen Datensatz. Ein anderer CUPTI-Nutzer im Programm kann sie genommen haben, oder das Gerät hatte einen Fehler.</translation>
    </message>
    <message>
        <source>CUDA is not recorded, because no usable CUPTI was found ({0}). Install the CUDA toolkit&apos;s CUPTI for this driver, or set WARPLINE_CUPTI to the library&apos;s path.</source>
        <translation>CUDA wird nicht aufgezeichnet, weil kein brauchbares CUPTI gefunden wurde ({0}). Installieren Sie das CUPTI des CUDA-Toolkits für diesen Treiber, oder setzen Sie WARPLINE_CUPTI auf den Pfad der Bibliothek.</translation>
    </message>
    <message>
        <source>{0} Run as root, or load the nvidia module with NVreg_RestrictProfilingToAdminUsers=0.</source>
        <translation>{0} Starten Sie als root, oder laden Sie das Modul nvidia mit NVreg_RestrictProfilingToAdminUsers=0.</translation>
    </message>
    <message>
        <source>Unified-memory migrations are not recorded: CUPTI answered {0}. Kernels, copies and calls are.</source>
        <translation>Unified-Memory-Migrationen werden nicht aufgezeichnet: CUPTI antwortete {0}. Kernel, Kopien und Aufrufe schon.</translation>
    </message>
    <message>
        <source>The program looked up {0}. Commands enqueued through it are not recorded.</source>
        <translation>Das Programm hat {0} nachgeschlagen. Darüber eingereihte Befehle werden nicht aufgezeichnet.</translation>
    </message>
    <message>
        <source>Some register counts are unknown: NVIDIA&apos;s driver tells them only when it compiles, and it took the program from its cache. Set CUDA_CACHE_DISABLE=1 to get them.</source>
        <translation>Manche Registerzahlen sind unbekannt: NVIDIAs Treiber nennt sie nur beim Kompilieren und nahm das Programm aus seinem Cache. Setzen Sie CUDA_CACHE_DISABLE=1, um sie zu erhalten.</translation>
    </message>
    <message>
        <source>The arguments have a {0} that is never closed.</source>
        <translation>In den Argumenten wird ein {0} nie geschlossen.</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>ja</translation>
    </message>
    <message>
        <source>no</source>
        <translation>nein</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>Kopie</translation>
    </message>
    <message>
        <source>Host → device</source>
        <translation>Host → Gerät</translation>
    </message>
    <message>
        <source>Device → host</source>
        <translation>Gerät → Host</translation>
    </message>
    <message>
        <source>Device → device</source>
        <translation>Gerät → Gerät</translation>
    </message>
    <message>
        <source>Host → host</source>
        <translation>Host → Host</translation>
    </message>
    <message>
        <source>Peer → peer</source>
        <translation>Peer → Peer</translation>
    </message>
    <message>
        <source>{0} (migration)</source>
        <translation>{0} (Migration)</translation>
    </message>
    <message>
        <source>Host waits</source>
        <translation>Host wartet</translation>
    </message>
    <message>
        <source>Wait for event</source>
        <translation>Warten auf Event</translation>
    </message>
    <message>
        <source>Module loaded</source>
        <translation>Modul geladen</translation>
    </message>
    <message>
        <source>transfer</source>
        <translation>Transfer</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>wait</source>
        <translation>Warten</translation>
    </message>
    <message>
        <source>build</source>
        <translation>Build</translation>
    </message>
    <message>
        <source>other</source>
        <translation>Sonstiges</translation>
    </message>
    <message>
        <source>pageable</source>
        <translation>auslagerbar</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>gepinnt</translation>
    </message>
    <message>
        <source>device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>image</source>
        <translation>Bild</translation>
    </message>
    <message>
        <source>managed</source>
        <translation>verwaltet</translation>
    </message>
    <message>
        <source>sub-buffer</source>
        <translation>Teilpuffer</translation>
    </message>
    <message>
        <source>event</source>
        <translation>Ereignis</translation>
    </message>
    <message>
        <source>kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>buffer</source>
        <translation>Puffer</translation>
    </message>
    <message>
        <source>line</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>range</source>
        <translation>Bereich</translation>
    </message>
    <message>
        <source>bookmark</source>
        <translation>Lesezeichen</translation>
    </message>
    <message>
        <source>host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>a device</source>
        <translation>einem Gerät</translation>
    </message>
    <message>
        <source>a device + host</source>
        <translation>einem Gerät + Host</translation>
    </message>
    <message>
        <source>device {0} + host</source>
        <translation>Gerät {0} + Host</translation>
    </message>
    <message>
        <source>device {0}</source>
        <translation>Gerät {0}</translation>
    </message>
    <message>
        <source>the driver</source>
        <translation>den Treiber</translation>
    </message>
    <message>
        <source>kernels</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>transfers</source>
        <translation>Transfers</translation>
    </message>
    <message>
        <source>idle device</source>
        <translation>Gerät untätig</translation>
    </message>
    <message>
        <source>host work</source>
        <translation>Host-Arbeit</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>pausiert</translation>
    </message>
    <message>
        <source>varies</source>
        <translation>wechselnd</translation>
    </message>
    <message>
        <source>driver&apos;s</source>
        <translation>vom Treiber</translation>
    </message>
    <message>
        <source>same-output</source>
        <translation>gleiche Ausgabe</translation>
    </message>
    <message>
        <source>changed-output</source>
        <translation>andere Ausgabe</translation>
    </message>
    <message>
        <source>overran</source>
        <translation>Überlauf</translation>
    </message>
    <message>
        <source>faulted</source>
        <translation>abgestürzt</translation>
    </message>
    <message>
        <source>timed-out</source>
        <translation>Zeit überschritten</translation>
    </message>
    <message>
        <source>cannot-launch</source>
        <translation>nicht startbar</translation>
    </message>
    <message>
        <source>unverifiable</source>
        <translation>nicht prüfbar</translation>
    </message>
    <message>
        <source>not tuned: {0}</source>
        <translation>kein Tuning: {0}</translation>
    </message>
    <message>
        <source>there is no statement in this SQL</source>
        <translation>dieses SQL enthält keine Anweisung</translation>
    </message>
    <message>
        <source>only one statement can run at a time</source>
        <translation>es kann nur eine Anweisung auf einmal laufen</translation>
    </message>
    <message>
        <source>{0} cannot be opened: {1}.</source>
        <translation>{0} lässt sich nicht öffnen: {1}.</translation>
    </message>
    <message>
        <source>{0} is a folder, not a Warpline recording.</source>
        <translation>{0} ist ein Ordner, keine Warpline-Aufzeichnung.</translation>
    </message>
    <message>
        <source>{0} is not a regular file, so it is not a Warpline recording.</source>
        <translation>{0} ist keine reguläre Datei und daher keine Warpline-Aufzeichnung.</translation>
    </message>
    <message>
        <source>{0} is empty, so it is not a Warpline recording.</source>
        <translation>{0} ist leer und daher keine Warpline-Aufzeichnung.</translation>
    </message>
    <message>
        <source>{0} is not a Warpline recording. Make one with `warpline record`.</source>
        <translation>{0} ist keine Warpline-Aufzeichnung. Erstellen Sie eine mit `warpline record`.</translation>
    </message>
    <message>
        <source>{0} is an SQLite database of another program, not a Warpline recording.</source>
        <translation>{0} ist die SQLite-Datenbank eines anderen Programms, keine Warpline-Aufzeichnung.</translation>
    </message>
    <message>
        <source>{0} comes from a newer version of Warpline (its format is {1}, and this version reads up to {2}). Update Warpline to open it.</source>
        <translation>{0} stammt von einer neueren Warpline-Version (Format {1}; diese Version liest bis {2}). Aktualisieren Sie Warpline, um die Datei zu öffnen.</translation>
    </message>
    <message>
        <source>{0} is cut short: it ends after {1}. Copy it again from where it was recorded.</source>
        <translation>{0} ist abgeschnitten: Die Datei endet nach {1}. Kopieren Sie sie erneut vom Ort der Aufzeichnung.</translation>
    </message>
    <message>
        <source>{0} bytes</source>
        <translation>{0} Bytes</translation>
    </message>
    <message>
        <source>{0} bytes of {1}</source>
        <translation>{0} von {1} Bytes</translation>
    </message>
    <message>
        <source>{0} is a recording that was never finished.</source>
        <translation>{0} ist eine Aufzeichnung, die nie abgeschlossen wurde.</translation>
    </message>
    <message>
        <source>{0} cannot be followed while it is recorded.</source>
        <translation>{0} lässt sich während der Aufzeichnung nicht verfolgen.</translation>
    </message>
    <message>
        <source>{0} is damaged ({1}). Copy it again, or record again.</source>
        <translation>{0} ist beschädigt ({1}). Kopieren Sie die Datei erneut, oder zeichnen Sie neu auf.</translation>
    </message>
    <message>
        <source>rank {0}</source>
        <translation>Rang {0}</translation>
    </message>
    <message>
        <source>Unknown device</source>
        <translation>Unbekanntes Gerät</translation>
    </message>
    <message>
        <source>Device {0}</source>
        <translation>Gerät {0}</translation>
    </message>
    <message>
        <source>Main thread</source>
        <translation>Hauptthread</translation>
    </message>
    <message>
        <source>Thread {0}</source>
        <translation>Thread {0}</translation>
    </message>
    <message>
        <source>Implicit</source>
        <translation>Implizit</translation>
    </message>
    <message>
        <source>Queue {0}, out of order</source>
        <translation>Queue {0}, ungeordnet</translation>
    </message>
    <message>
        <source>Queue {0}</source>
        <translation>Queue {0}</translation>
    </message>
    <message>
        <source>Stream {0}</source>
        <translation>Stream {0}</translation>
    </message>
    <message>
        <source>ranges</source>
        <translation>Bereiche</translation>
    </message>
    <message>
        <source>calls</source>
        <translation>Aufrufe</translation>
    </message>
    <message>
        <source>Utilisation</source>
        <translation>Auslastung</translation>
    </message>
    <message>
        <source>Device memory</source>
        <translation>Gerätespeicher</translation>
    </message>
    <message>
        <source>Buffers</source>
        <translation>Puffer</translation>
    </message>
    <message>
        <source>Buffers: the 200 largest of the first 5,000</source>
        <translation>Puffer: die 200 größten der ersten 5.000</translation>
    </message>
    <message>
        <source>Buffers: the 200 largest</source>
        <translation>Puffer: die 200 größten</translation>
    </message>
    <message>
        <source>The program opened no range. NVTX or warpline.h names its phases.</source>
        <translation>Das Programm hat keinen Bereich geöffnet. NVTX oder warpline.h benennt seine Phasen.</translation>
    </message>
    <message>
        <source>Element</source>
        <translation>Element</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>Vorher</translation>
    </message>
    <message>
        <source>On the host</source>
        <translation>Auf dem Host</translation>
    </message>
    <message>
        <source>Copies before</source>
        <translation>Kopien vorher</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>Kopien</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>Detail</translation>
    </message>
    <message>
        <source>“Before” is the run before this change: {0}</source>
        <translation>„Vorher“ ist der Lauf vor dieser Änderung: {0}</translation>
    </message>
    <message>
        <source>Ranges of warpline.h</source>
        <translation>Bereiche aus warpline.h</translation>
    </message>
    <message>
        <source>The trace map {0} is older than its model {1}, so it may be out of date. Generate the code again.</source>
        <translation>Die Trace-Map {0} ist älter als ihr Modell {1} und kann veraltet sein. Generieren Sie den Code neu.</translation>
    </message>
    <message>
        <source>In this version of PyTorch, backward kernels cannot be tied to the modules of their forward pass.</source>
        <translation>In dieser PyTorch-Version lassen sich Rückwärts-Kernel nicht den Modulen ihres Vorwärtslaufs zuordnen.</translation>
    </message>
    <message>
        <source>the program never opened a range named &quot;{0}&quot;</source>
        <translation>das Programm hat nie einen Bereich namens „{0}“ geöffnet</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Datei</translation>
    </message>
    <message>
        <source>Site</source>
        <translation>Aufrufstelle</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>Operator</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>Modul</translation>
    </message>
    <message>
        <source>Unattributed</source>
        <translation>Nicht zugeordnet</translation>
    </message>
    <message>
        <source>Only the first {0} events of each kind were matched to ranges. `warpline show design` reads them all.</source>
        <translation>Nur die ersten {0} Ereignisse jeder Art wurden Bereichen zugeordnet. `warpline show design` liest alle.</translation>
    </message>
    <message>
        <source>further ranges</source>
        <translation>weitere Bereiche</translation>
    </message>
    <message>
        <source>Only a program from `warpline generate` can be changed, and this recording is of another.</source>
        <translation>Nur ein Programm aus `warpline generate` lässt sich ändern, und diese Aufzeichnung stammt von einem anderen.</translation>
    </message>
    <message>
        <source>The recorded command runs no program in a CMake build folder of {0}, so it cannot be rebuilt. Record the program where it was built.</source>
        <translation>Der aufgezeichnete Befehl startet kein Programm in einem CMake-Build-Ordner von {0}, es lässt sich also nicht neu bauen. Zeichnen Sie das Programm dort auf, wo es gebaut wurde.</translation>
    </message>
    <message>
        <source>{0} has changed since this recording, so its times would not be those from before. Generate, build and record again first.</source>
        <translation>{0} wurde seit dieser Aufzeichnung geändert, ihre Zeiten wären also nicht die von vorher. Generieren, bauen und zeichnen Sie zuerst neu auf.</translation>
    </message>
    <message>
        <source>This recording follows no change. Undo with the one that applying the change made.</source>
        <translation>Diese Aufzeichnung folgt auf keine Änderung. Nehmen Sie die, die beim Anwenden der Änderung entstand.</translation>
    </message>
    <message>
        <source>The change “{0}” has been undone already.</source>
        <translation>Die Änderung „{0}“ wurde schon zurückgenommen.</translation>
    </message>
    <message>
        <source>{0} has changed again since “{1}”, and undoing would lose that. Undo the later changes first.</source>
        <translation>{0} wurde seit „{1}“ erneut geändert, und das ginge verloren. Nehmen Sie zuerst die späteren Änderungen zurück.</translation>
    </message>
    <message>
        <source>There is no range and no call.</source>
        <translation>Es gibt keinen Bereich und keinen Aufruf.</translation>
    </message>
    <message>
        <source>There is no message between ranks.</source>
        <translation>Es gibt keine Nachricht zwischen Rängen.</translation>
    </message>
    <message>
        <source>Call path</source>
        <translation>Aufrufpfad</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>Selbst</translation>
    </message>
    <message>
        <source>Only the first {0} events of each kind were read. Select a range, or use `warpline show calltree`.</source>
        <translation>Nur die ersten {0} Ereignisse jeder Art wurden gelesen. Wählen Sie einen Bereich oder verwenden Sie `warpline show calltree`.</translation>
    </message>
    <message>
        <source>A profile has no times, so this is the whole run.</source>
        <translation>Ein Profil hat keine Zeitpunkte, daher ist dies der ganze Lauf.</translation>
    </message>
    <message>
        <source>From rank</source>
        <translation>Von Rang</translation>
    </message>
    <message>
        <source>To rank</source>
        <translation>An Rang</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>Nachrichten</translation>
    </message>
    <message>
        <source>After</source>
        <translation>Nachher</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Änderung</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>Intervall</translation>
    </message>
    <message>
        <source>What else changed</source>
        <translation>Weitere Änderungen</translation>
    </message>
    <message>
        <source>count</source>
        <translation>Anzahl</translation>
    </message>
    <message>
        <source>block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>grid</source>
        <translation>Gitter</translation>
    </message>
    <message>
        <source>occupancy</source>
        <translation>Belegung</translation>
    </message>
    <message>
        <source>size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>was {0}</source>
        <translation>zuvor {0}</translation>
    </message>
    <message>
        <source>One run a side cannot show how runs vary, so the intervals are estimates that assume {0}. Give five runs a side to measure it.</source>
        <translation>Ein Lauf je Seite zeigt nicht, wie Läufe streuen. Die Intervalle sind daher Schätzungen, die {0} annehmen. Mit fünf Läufen je Seite wird es gemessen.</translation>
    </message>
    <message>
        <source>Runs: {0} before and {1} after. The intervals hold together with 95% confidence.</source>
        <translation>Läufe: {0} vorher und {1} nachher. Die Intervalle gelten gemeinsam mit 95 % Sicherheit.</translation>
    </message>
    <message>
        <source>A run is incomplete, so its times may be too low.</source>
        <translation>Ein Lauf ist unvollständig, seine Zeiten können daher zu niedrig sein.</translation>
    </message>
    <message>
        <source>The devices differ: {0} before, and {1} after.</source>
        <translation>Die Geräte unterscheiden sich: vorher {0}, nachher {1}.</translation>
    </message>
    <message>
        <source>Imported from</source>
        <translation>Importiert aus</translation>
    </message>
    <message>
        <source>The file has no start times, so the rest of the run is unknown.</source>
        <translation>Die Datei hat keine Startzeiten, daher ist der Rest des Laufs unbekannt.</translation>
    </message>
    <message>
        <source>slower</source>
        <translation>langsamer</translation>
    </message>
    <message>
        <source>faster</source>
        <translation>schneller</translation>
    </message>
    <message>
        <source>within noise</source>
        <translation>im Rauschen</translation>
    </message>
    <message>
        <source>new</source>
        <translation>neu</translation>
    </message>
    <message>
        <source>gone</source>
        <translation>entfallen</translation>
    </message>
    <message>
        <source>untimed</source>
        <translation>ohne Zeit</translation>
    </message>
    <message>
        <source>(all kernels)</source>
        <translation>(alle Kernel)</translation>
    </message>
    <message>
        <source>(all functions)</source>
        <translation>(alle Funktionen)</translation>
    </message>
    <message>
        <source>Unknown stream</source>
        <translation>Unbekannter Stream</translation>
    </message>
    <message>
        <source>{0} takes {1} of the time in kernels: {2} in all.</source>
        <translation>{0} braucht {1} der Zeit in Kerneln: insgesamt {2}.</translation>
    </message>
    <message>
        <source>There is no kernel launch in this data.</source>
        <translation>Diese Daten enthalten keinen Kernelstart.</translation>
    </message>
    <message>
        <source>No rule found a gain above the noise.</source>
        <translation>Keine Regel fand einen Gewinn über dem Rauschen.</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>Beginn</translation>
    </message>
    <message>
        <source>Machines</source>
        <translation>Rechner</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>Geräte</translation>
    </message>
    <message>
        <source>Where the time went</source>
        <translation>Wohin die Zeit ging</translation>
    </message>
    <message>
        <source>Occupancy is unknown where the block or the registers are.</source>
        <translation>Die Belegung ist unbekannt, wo Block oder Register es sind.</translation>
    </message>
    <message>
        <source>Advice and occupancy are for the whole run.</source>
        <translation>Hinweise und Belegung gelten für den ganzen Lauf.</translation>
    </message>
    <message>
        <source>Basis: measured</source>
        <translation>Grundlage: gemessen</translation>
    </message>
    <message>
        <source>Basis: predicted</source>
        <translation>Grundlage: vorhergesagt</translation>
    </message>
    <message>
        <source>{0}: {1} with blocks of {2}, {3} registers and {4} of shared memory. The limit is {5}.</source>
        <translation>{0}: {1} mit Blöcken von {2}, {3} Registern und {4} gemeinsamem Speicher. Die Grenze: {5}.</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>Hinweise</translation>
    </message>
    <message>
        <source>These are the {0} largest rows.</source>
        <translation>Dies sind die {0} größten Zeilen.</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>Ergebnisse</translation>
    </message>
    <message>
        <source>The run</source>
        <translation>Der Lauf</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>Zeitleiste</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Quelltext</translation>
    </message>
    <message>
        <source>Design</source>
        <translation>Entwurf</translation>
    </message>
    <message>
        <source>Call tree</source>
        <translation>Aufrufbaum</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Notizen</translation>
    </message>
    <message>
        <source>Data loss</source>
        <translation>Datenverlust</translation>
    </message>
    <message>
        <source>A performance report by Warpline {0}.</source>
        <translation>Ein Leistungsbericht von Warpline {0}.</translation>
    </message>
    <message>
        <source>It covers what starts from {0} to {1}.</source>
        <translation>Er umfasst, was von {0} bis {1} beginnt.</translation>
    </message>
    <message>
        <source>This data is incomplete, so its totals may be too low. Events known to be lost: {0}.</source>
        <translation>Diese Daten sind unvollständig, ihre Summen können daher zu niedrig sein. Bekannte verlorene Ereignisse: {0}.</translation>
    </message>
    <message>
        <source>The data has nothing for the chosen sections.</source>
        <translation>Die Daten enthalten nichts für die gewählten Abschnitte.</translation>
    </message>
    <message>
        <source>advice {0}</source>
        <translation>Hinweis {0}</translation>
    </message>
    <message>
        <source>The kernel {0}</source>
        <translation>Der Kernel {0}</translation>
    </message>
    <message>
        <source>The file has no start times, so its events are laid end to end.</source>
        <translation>Die Datei hat keine Startzeiten, daher sind ihre Ereignisse aneinandergereiht.</translation>
    </message>
    <message>
        <source>From {0} to {1} of a run of {2}.</source>
        <translation>Von {0} bis {1} eines Laufs von {2}.</translation>
    </message>
    <message>
        <source>Some rows are left out. The window shows them all.</source>
        <translation>Einige Zeilen fehlen. Das Fenster zeigt alle.</translation>
    </message>
    <message>
        <source>Occupancy is unknown, since the device is.</source>
        <translation>Die Belegung ist unbekannt, da das Gerät es ist.</translation>
    </message>
    <message>
        <source>{0} is not in the imported file, which has no source text.</source>
        <translation>{0} ist nicht in der importierten Datei, die keinen Quelltext enthält.</translation>
    </message>
    <message>
        <source>An imported file has no source text.</source>
        <translation>Eine importierte Datei enthält keinen Quelltext.</translation>
    </message>
    <message>
        <source>The imported file has nothing for this table.</source>
        <translation>Die importierte Datei enthält nichts für diese Tabelle.</translation>
    </message>
    <message>
        <source>far slower runs left out: {0}</source>
        <translation>weit langsamere Läufe ausgelassen: {0}</translation>
    </message>
    <message>
        <source>The file has only sums, so the median is the mean.</source>
        <translation>Die Datei hat nur Summen, daher ist der Median der Mittelwert.</translation>
    </message>
    <message>
        <source>The file does not tell what devices did.</source>
        <translation>Die Datei sagt nicht, was Geräte getan haben.</translation>
    </message>
    <message>
        <source>It takes {0} itself, over all threads and ranks.</source>
        <translation>Braucht selbst {0}, über alle Threads und Ränge.</translation>
    </message>
    <message>
        <source>No OpenCL, CUDA or MPI call was made.</source>
        <translation>Es gab keinen Aufruf von OpenCL, CUDA oder MPI.</translation>
    </message>
    <message>
        <source>There are no samples. Record with --sample.</source>
        <translation>Es gibt keine Stichproben. Zeichnen Sie mit --sample auf.</translation>
    </message>
    <message>
        <source>No OpenMP or OpenACC directive ran.</source>
        <translation>Keine OpenMP- oder OpenACC-Direktive wurde ausgeführt.</translation>
    </message>
    <message>
        <source>There are no ranks.</source>
        <translation>Es gibt keine Ränge.</translation>
    </message>
    <message>
        <source>There is no collective operation.</source>
        <translation>Es gibt keine kollektive Operation.</translation>
    </message>
    <message>
        <source>No rank waited for another.</source>
        <translation>Kein Rang hat auf einen anderen gewartet.</translation>
    </message>
    <message>
        <source>There is no call to follow.</source>
        <translation>Es gibt keinen Aufruf, dem sich folgen ließe.</translation>
    </message>
    <message>
        <source>There are no events.</source>
        <translation>Es gibt keine Ereignisse.</translation>
    </message>
    <message>
        <source>A profile has only totals. Record a trace for this table.</source>
        <translation>Ein Profil hat nur Summen. Zeichnen Sie für diese Tabelle einen Trace auf.</translation>
    </message>
    <message>
        <source>On devices</source>
        <translation>Auf Geräten</translation>
    </message>
    <message>
        <source>The times of functions are estimated from samples.</source>
        <translation>Die Zeiten der Funktionen sind aus Stichproben geschätzt.</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rang</translation>
    </message>
    <message>
        <source>before {0}</source>
        <translation>vor {0}</translation>
    </message>
    <message>
        <source>Waited</source>
        <translation>Gewartet</translation>
    </message>
    <message>
        <source>For rank</source>
        <translation>Auf Rang</translation>
    </message>
    <message>
        <source>Cycles</source>
        <translation>Takte</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>Befehle</translation>
    </message>
    <message>
        <source>Cache misses</source>
        <translation>Cache-Fehlgriffe</translation>
    </message>
    <message>
        <source>Branch misses</source>
        <translation>Fehlvorhersagen</translation>
    </message>
    <message>
        <source>Page faults</source>
        <translation>Seitenfehler</translation>
    </message>
    <message>
        <source>Hottest line</source>
        <translation>Heißeste Zeile</translation>
    </message>
    <message>
        <source>These are estimates from samples of CPU time outside the kernel.</source>
        <translation>Dies sind Schätzungen aus Stichproben der CPU-Zeit außerhalb des Betriebssystems.</translation>
    </message>
    <message>
        <source>CPU time</source>
        <translation>CPU-Zeit</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>Waiting for ranks</source>
        <translation>Warten auf Ränge</translation>
    </message>
    <message>
        <source>Waiting in directives</source>
        <translation>Warten in Direktiven</translation>
    </message>
    <message>
        <source>Device calls</source>
        <translation>Geräteaufrufe</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>Kommunikation</translation>
    </message>
    <message>
        <source>Sent</source>
        <translation>Gesendet</translation>
    </message>
    <message>
        <source>Only the first {0} events of each kind were read. Select a shorter range, or use `warpline show`.</source>
        <translation>Nur die ersten {0} Ereignisse jeder Art wurden gelesen. Wählen Sie einen kürzeren Bereich, oder verwenden Sie `warpline show`.</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>Rechner</translation>
    </message>
    <message>
        <source>Work</source>
        <translation>Arbeit</translation>
    </message>
    <message>
        <source>Communicator</source>
        <translation>Kommunikator</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Ränge</translation>
    </message>
    <message>
        <source>Mostly for rank</source>
        <translation>Meist auf Rang</translation>
    </message>
    <message>
        <source>Directive</source>
        <translation>Direktive</translation>
    </message>
    <message>
        <source>Imbalance</source>
        <translation>Ungleichgewicht</translation>
    </message>
    <message>
        <source>Estimated size</source>
        <translation>Geschätzte Größe</translation>
    </message>
    <message>
        <source>Exclude</source>
        <translation>Ausschließen</translation>
    </message>
    <message>
        <source>Other runtimes</source>
        <translation>Andere Laufzeiten</translation>
    </message>
    <message>
        <source>{0}: samples came faster than they could be read. Lower --sample-rate.</source>
        <translation>{0}: Stichproben kamen schneller, als sie gelesen werden konnten. Senken Sie --sample-rate.</translation>
    </message>
    <message>
        <source>Samples come from a timer, at no more than the kernel&apos;s tick rate, because {0}.</source>
        <translation>Die Stichproben stammen von einem Timer, höchstens im Takt des Betriebssystems. Der Grund: {0}.</translation>
    </message>
    <message>
        <source>The program handles SIGURG itself, which the sampling timer needs, so samples are missing.</source>
        <translation>Das Programm behandelt SIGURG selbst, das der Timer für Stichproben braucht; daher fehlen Stichproben.</translation>
    </message>
    <message>
        <source>The program has an OpenMP tool of its own, and the runtime serves one. OpenMP is not recorded.</source>
        <translation>Das Programm hat ein eigenes OpenMP-Werkzeug, und die Laufzeit bedient nur eines. OpenMP wird nicht aufgezeichnet.</translation>
    </message>
    <message>
        <source>A runtime reported events that WARPLINE_EVENT had not set up. They are left out.</source>
        <translation>Eine Laufzeit meldete Ereignisse, die nicht mit WARPLINE_EVENT angelegt waren. Sie fehlen.</translation>
    </message>
    <message>
        <source>MPI is not recorded: {0} is neither Open MPI nor one of MPICH&apos;s family. Build the program with one of those.</source>
        <translation>MPI wird nicht aufgezeichnet: {0} ist weder Open MPI noch aus der Familie von MPICH. Bauen Sie das Programm mit einem davon.</translation>
    </message>
    <message>
        <source>MPI_Abort was called by rank {0}.</source>
        <translation>Rang {0} hat MPI_Abort aufgerufen.</translation>
    </message>
    <message>
        <source>MPI_Finalize was never reached by rank {0}, which crashed, hung or was stopped outside MPI.</source>
        <translation>Rang {0} hat MPI_Finalize nie erreicht: Er stürzte außerhalb von MPI ab, hing dort oder wurde dort beendet.</translation>
    </message>
    <message>
        <source>The run ended while rank {0} waited in {1}.</source>
        <translation>Der Lauf endete, während Rang {0} in {1} wartete.</translation>
    </message>
    <message>
        <source>Nothing was recorded of rank {0}. It failed at its start, or its machine cannot reach Warpline and the output&apos;s folder under the same paths.</source>
        <translation>Von Rang {0} wurde nichts aufgezeichnet. Er scheiterte beim Start, oder sein Rechner erreicht Warpline und den Ausgabeordner nicht unter denselben Pfaden.</translation>
    </message>
    <message>
        <source>A rank&apos;s recorder died, and left {0}. Open that on its machine, and merge it in with `warpline import`.</source>
        <translation>Der Rekorder eines Rangs brach ab und hinterließ {0}. Öffnen Sie das auf seinem Rechner, und fügen Sie es mit `warpline import` hinzu.</translation>
    </message>
    <message>
        <source>A clock changed its rate during the run, so {0} receipts were moved to the time of their sending.</source>
        <translation>Eine Uhr änderte während des Laufs ihren Gang; daher wurden {0} Empfänge auf die Zeit ihres Sendens verschoben.</translation>
    </message>
    <message>
        <source>runtime</source>
        <translation>Laufzeit</translation>
    </message>
    <message>
        <source>call</source>
        <translation>Aufruf</translation>
    </message>
    <message>
        <source>directive</source>
        <translation>Direktive</translation>
    </message>
    <message>
        <source>sample</source>
        <translation>Stichprobe</translation>
    </message>
    <message>
        <source>communication</source>
        <translation>Kommunikation</translation>
    </message>
    <message>
        <source>late-sender</source>
        <translation>später Sender</translation>
    </message>
    <message>
        <source>late-receiver</source>
        <translation>später Empfänger</translation>
    </message>
    <message>
        <source>wait-at-collective</source>
        <translation>Warten im Kollektiv</translation>
    </message>
    <message>
        <source>directives</source>
        <translation>Direktiven</translation>
    </message>
    <message>
        <source>samples</source>
        <translation>Stichproben</translation>
    </message>
    <message>
        <source>A profile has no times, so no range of time has events.</source>
        <translation>Ein Profil hat keine Zeitpunkte; daher hat kein Zeitbereich Ereignisse.</translation>
    </message>
    <message>
        <source>Hotspots</source>
        <translation>Hotspots</translation>
    </message>
    <message>
        <source>Directives</source>
        <translation>Direktiven</translation>
    </message>
    <message>
        <source>No sample fell between the devices&apos; work. This needs a device, and --sample.</source>
        <translation>Keine Stichprobe fiel zwischen die Arbeit der Geräte. Dazu braucht es ein Gerät und --sample.</translation>
    </message>
    <message>
        <source>A filter, a range or a pause left calls out. Their waits are missing here, and their time may count as work.</source>
        <translation>Ein Filter, ein Bereich oder eine Pause hat Aufrufe ausgelassen. Ihre Wartezeiten fehlen hier, und ihre Zeit kann als Arbeit zählen.</translation>
    </message>
    <message>
        <source>Some ranks did not finish. The calls that never returned have no time, and are not in these sums.</source>
        <translation>Einige Ränge kamen nicht zum Ende. Aufrufe, die nie zurückkehrten, haben keine Dauer und fehlen in diesen Summen.</translation>
    </message>
    <message>
        <source>A trace of the whole run would take about {0}, and about {1} with the filter that `warpline filter` writes.</source>
        <translation>Ein Trace des ganzen Laufs bräuchte etwa {0}, und mit dem Filter, den `warpline filter` schreibt, etwa {1}.</translation>
    </message>
    <message>
        <source>The command sets LD_PRELOAD, which takes the collectors of OpenMP and MPI out. Give it to --env instead.</source>
        <translation>Der Befehl setzt LD_PRELOAD und entfernt damit die Kollektoren für OpenMP und MPI. Übergeben Sie es stattdessen an --env.</translation>
    </message>
    <message>
        <source>loop entries {0}, trips {1}</source>
        <translation>Schleifeneintritte {0}, Durchläufe {1}</translation>
    </message>
    <message>
        <source>taken {0}, not taken {1}, divergent {2}</source>
        <translation>genommen {0}, nicht genommen {1}, divergent {2}</translation>
    </message>
    <message>
        <source>global loads {0} ({1})</source>
        <translation>globale Lesezugriffe {0} ({1})</translation>
    </message>
    <message>
        <source>global stores {0} ({1})</source>
        <translation>globale Schreibzugriffe {0} ({1})</translation>
    </message>
    <message>
        <source>coalescing ≈ {0}</source>
        <translation>Koaleszenz ≈ {0}</translation>
    </message>
    <message>
        <source>coalescing ≈ {0}, stride {1} bytes</source>
        <translation>Koaleszenz ≈ {0}, Schrittweite {1} Bytes</translation>
    </message>
    <message>
        <source>local loads {0} ({1})</source>
        <translation>lokale Lesezugriffe {0} ({1})</translation>
    </message>
    <message>
        <source>local stores {0} ({1})</source>
        <translation>lokale Schreibzugriffe {0} ({1})</translation>
    </message>
    <message>
        <source>constant loads {0} ({1})</source>
        <translation>konstante Lesezugriffe {0} ({1})</translation>
    </message>
    <message>
        <source>private loads {0} ({1})</source>
        <translation>private Lesezugriffe {0} ({1})</translation>
    </message>
    <message>
        <source>private stores {0} ({1})</source>
        <translation>private Schreibzugriffe {0} ({1})</translation>
    </message>
    <message>
        <source>half FLOPs {0}</source>
        <translation>FLOPs (half) {0}</translation>
    </message>
    <message>
        <source>single FLOPs {0}</source>
        <translation>FLOPs (einfach) {0}</translation>
    </message>
    <message>
        <source>double FLOPs {0}</source>
        <translation>FLOPs (doppelt) {0}</translation>
    </message>
    <message>
        <source>image loads {0}</source>
        <translation>Bild-Lesezugriffe {0}</translation>
    </message>
    <message>
        <source>image stores {0}</source>
        <translation>Bild-Schreibzugriffe {0}</translation>
    </message>
    <message>
        <source>atomics {0}</source>
        <translation>atomare Operationen {0}</translation>
    </message>
    <message>
        <source>barriers {0}</source>
        <translation>Barrieren {0}</translation>
    </message>
    <message>
        <source>never ran</source>
        <translation>nie ausgeführt</translation>
    </message>
    <message>
        <source>time {0}</source>
        <translation>Zeit {0}</translation>
    </message>
    <message>
        <source>time ≈ {0}</source>
        <translation>Zeit ≈ {0}</translation>
    </message>
    <message>
        <source>work-items {0}</source>
        <translation>Work-Items {0}</translation>
    </message>
    <message>
        <source>executions {0}</source>
        <translation>Ausführungen {0}</translation>
    </message>
    <message>
        <source>counted launches {0}</source>
        <translation>gezählte Starts {0}</translation>
    </message>
    <message>
        <source>Bound by</source>
        <translation>Begrenzt durch</translation>
    </message>
    <message>
        <source>Of the roof</source>
        <translation>Vom Dach</translation>
    </message>
    <message>
        <source>FLOP/byte</source>
        <translation>FLOP/Byte</translation>
    </message>
    <message>
        <source>GFLOP/s</source>
        <translation>GFLOP/s</translation>
    </message>
    <message>
        <source>A launch</source>
        <translation>Ein Start</translation>
    </message>
    <message>
        <source>Timed</source>
        <translation>Gemessen</translation>
    </message>
    <message>
        <source>Bytes are those that a kernel asks for, so caches can lift it above the roof.</source>
        <translation>Gezählt sind die Bytes, die ein Kernel anfordert; Caches können ihn also über das Dach heben.</translation>
    </message>
    <message>
        <source>Executions</source>
        <translation>Ausführungen</translation>
    </message>
    <message>
        <source>Loads</source>
        <translation>Lesen</translation>
    </message>
    <message>
        <source>Stores</source>
        <translation>Schreiben</translation>
    </message>
    <message>
        <source>Taken</source>
        <translation>Genommen</translation>
    </message>
    <message>
        <source>Not taken</source>
        <translation>Nicht genommen</translation>
    </message>
    <message>
        <source>Divergent</source>
        <translation>Divergent</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>Coalescing ≈</source>
        <translation>Koaleszenz ≈</translation>
    </message>
    <message>
        <source>Divergent ≈</source>
        <translation>Divergent ≈</translation>
    </message>
    <message>
        <source>Some kernels had too many branches to follow them all, so their divergence is an estimate.</source>
        <translation>Manche Kernel hatten zu viele Verzweigungen, um allen zu folgen; ihre Divergenz ist daher geschätzt.</translation>
    </message>
    <message>
        <source>Stride</source>
        <translation>Schrittweite</translation>
    </message>
    <message>
        <source>Time ≈</source>
        <translation>Zeit ≈</translation>
    </message>
    <message>
        <source>Time is estimated from the counts, since the device has no clock that kernels can read.</source>
        <translation>Die Zeit ist aus den Zählern geschätzt, da das Gerät keine Uhr hat, die Kernel lesen können.</translation>
    </message>
    <message>
        <source>Some kernels were not counted. The table of counters has the reasons.</source>
        <translation>Manche Kernel wurden nicht gezählt. Die Tabelle der Zähler nennt die Gründe.</translation>
    </message>
    <message>
        <source>Counted</source>
        <translation>Gezählt</translation>
    </message>
    <message>
        <source>Work-items</source>
        <translation>Work-Items</translation>
    </message>
    <message>
        <source>Why not</source>
        <translation>Warum nicht</translation>
    </message>
    <message>
        <source>FLOPs ≈</source>
        <translation>FLOPs ≈</translation>
    </message>
    <message>
        <source>Global memory ≈</source>
        <translation>Globaler Speicher ≈</translation>
    </message>
    <message>
        <source>Instrumented</source>
        <translation>Instrumentiert</translation>
    </message>
    <message>
        <source>The times leave out instrumented launches.</source>
        <translation>Die Zeiten lassen instrumentierte Starts aus.</translation>
    </message>
    <message>
        <source>compute</source>
        <translation>Rechenleistung</translation>
    </message>
    <message>
        <source>latency</source>
        <translation>Latenz</translation>
    </message>
    <message>
        <source>bare</source>
        <translation>unverändert</translation>
    </message>
    <message>
        <source>instrumented</source>
        <translation>instrumentiert</translation>
    </message>
    <message>
        <source>Warpline instruments a kernel</source>
        <translation>Warpline instrumentiert einen Kernel</translation>
    </message>
    <message>
        <source>Not counted: {0}. {1}</source>
        <translation>Nicht gezählt: {0}. {1}</translation>
    </message>
    <message>
        <source>More kernels were not counted. `warpline show counters` has the reasons.</source>
        <translation>Weitere Kernel wurden nicht gezählt. `warpline show counters` nennt die Gründe.</translation>
    </message>
    <message>
        <source>--counters counts inside OpenCL kernels only. The other kernels were traced as usual.</source>
        <translation>--counters zählt nur in OpenCL-Kernels. Die übrigen wurden wie üblich aufgezeichnet.</translation>
    </message>
    <message>
        <source>Nothing was counted, because no kernel&apos;s name matches &quot;{0}&quot;.</source>
        <translation>Es wurde nichts gezählt, weil kein Kernelname zu „{0}“ passt.</translation>
    </message>
    <message>
        <source>Its program arrived as a binary, which has no source. Where the program caches its builds, turn that off.</source>
        <translation>Sein Programm kam als Binärcode an, der keinen Quelltext hat. Falls das Programm seine Builds zwischenspeichert, schalten Sie das ab.</translation>
    </message>
    <message>
        <source>It uses {0}, a variable that lives as long as its program.</source>
        <translation>Er nutzt {0}, eine Variable, die so lange lebt wie ihr Programm.</translation>
    </message>
    <message>
        <source>Clang cannot parse {0}: {1}.</source>
        <translation>Clang kann {0} nicht lesen: {1}.</translation>
    </message>
    <message>
        <source>The device&apos;s compiler refused its twin: {0}</source>
        <translation>Der Compiler des Geräts hat seinen Zwilling abgelehnt: {0}</translation>
    </message>
    <message>
        <source>Counting inside OpenCL kernels needs Clang 14 or later with libclang. Install the package clang, or set WARPLINE_CLANG to the path of a clang.</source>
        <translation>Das Zählen in OpenCL-Kernels braucht Clang 14 oder neuer mit libclang. Installieren Sie das Paket clang, oder setzen Sie WARPLINE_CLANG auf den Pfad eines clang.</translation>
    </message>
    <message>
        <source>Divergence and coalescing are unknown in a kernel that loops with goto.</source>
        <translation>Divergenz und Koaleszenz sind in einem Kernel mit goto-Schleifen unbekannt.</translation>
    </message>
    <message>
        <source>Divergence and coalescing are unknown on a device without 64-bit atomics.</source>
        <translation>Divergenz und Koaleszenz sind auf einem Gerät ohne atomare 64-Bit-Operationen unbekannt.</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>Zähler</translation>
    </message>
    <message>
        <source>Nothing was counted inside kernels. That takes --counters; if it was given, the warnings say why.</source>
        <translation>In den Kernels wurde nichts gezählt. Dazu braucht es --counters; falls das angegeben war, nennen die Warnungen den Grund.</translation>
    </message>
    <message>
        <source>A kernel with no bare launch to time is at least this fast, and is judged by its intensity alone.</source>
        <translation>Ein Kernel ohne messbaren unveränderten Start ist mindestens so schnell und wird allein nach seiner Intensität beurteilt.</translation>
    </message>
    <message>
        <source>No memory access was traced. Record with --memory.</source>
        <translation>Kein Speicherzugriff wurde verfolgt. Zeichnen Sie mit --memory auf.</translation>
    </message>
    <message>
        <source>No two threads were seen to share memory. Only --memory looks for that.</source>
        <translation>Es wurden keine zwei Threads gesehen, die Speicher teilen. Nur --memory sucht danach.</translation>
    </message>
    <message>
        <source>No loop was counted. Record with --loops.</source>
        <translation>Keine Schleife wurde gezählt. Zeichnen Sie mit --loops auf.</translation>
    </message>
    <message>
        <source>No threads were seen to contend for a cache line. Only --memory looks for that.</source>
        <translation>Es wurden keine Threads gesehen, die um eine Cache-Zeile konkurrieren. Nur --memory sucht danach.</translation>
    </message>
    <message>
        <source>No probe has counted anything. Record with --probes.</source>
        <translation>Keine Sonde hat etwas gezählt. Zeichnen Sie mit --probes auf.</translation>
    </message>
    <message>
        <source>No probe has printed anything.</source>
        <translation>Keine Sonde hat etwas ausgegeben.</translation>
    </message>
    <message>
        <source>No function had to be left alone.</source>
        <translation>Keine Funktion musste ausgelassen werden.</translation>
    </message>
    <message>
        <source>No number of threads was tried. `warpline tune` does that for OpenMP programs.</source>
        <translation>Keine Thread-Zahl wurde ausprobiert. `warpline tune` tut das für OpenMP-Programme.</translation>
    </message>
    <message>
        <source>Divisions or roots set its pace: multiply by a reciprocal, or move them out of the loop.</source>
        <translation>Divisionen oder Wurzeln bestimmen ihr Tempo: Multiplizieren Sie mit dem Kehrwert, oder ziehen Sie sie aus der Schleife.</translation>
    </message>
    <message>
        <source>Each trip waits for the one before: keep several partial results, or allow that with omp simd reduction.</source>
        <translation>Jeder Durchlauf wartet auf den vorigen: Führen Sie mehrere Teilergebnisse, oder erlauben Sie das mit omp simd reduction.</translation>
    </message>
    <message>
        <source>Its branches may be hard to predict: sort the data, or select values without a branch.</source>
        <translation>Ihre Verzweigungen sind wohl schwer vorherzusagen: Sortieren Sie die Daten, oder wählen Sie Werte ohne Verzweigung.</translation>
    </message>
    <message>
        <source>It is not vectorised: try -O3 -march=native, and restrict on its pointers.</source>
        <translation>Sie ist nicht vektorisiert: Versuchen Sie -O3 -march=native und restrict an ihren Zeigern.</translation>
    </message>
    <message>
        <source>It uses 16-byte vectors: -march=native may give it wider ones.</source>
        <translation>Sie nutzt Vektoren von 16 Bytes: -march=native gibt ihr vielleicht breitere.</translation>
    </message>
    <message>
        <source>It runs near the core&apos;s limits: do less work, or share it among threads.</source>
        <translation>Sie läuft nahe den Grenzen des Kerns: Sparen Sie Arbeit, oder verteilen Sie sie auf Threads.</translation>
    </message>
    <message>
        <source>It takes {0} times what its instructions need: record with --memory={1} to see its strides.</source>
        <translation>Sie dauert {0}-mal so lange, wie ihre Befehle brauchen: Zeichnen Sie mit --memory={1} auf, um die Schrittweiten zu sehen.</translation>
    </message>
    <message>
        <source>It is mostly loads and stores: record with --memory={0} to see their strides.</source>
        <translation>Sie besteht vor allem aus Lese- und Schreibzugriffen: Zeichnen Sie mit --memory={0} auf, um die Schrittweiten zu sehen.</translation>
    </message>
    <message>
        <source>Its time is in the functions that it calls: see their loops, or the hotspots.</source>
        <translation>Ihre Zeit liegt in den aufgerufenen Funktionen: Sehen Sie deren Schleifen oder die Hotspots an.</translation>
    </message>
    <message>
        <source>Its work is in its inner loops: start there.</source>
        <translation>Ihre Arbeit liegt in den inneren Schleifen: Beginnen Sie dort.</translation>
    </message>
    <message>
        <source>Loop</source>
        <translation>Schleife</translation>
    </message>
    <message>
        <source>Entries</source>
        <translation>Eintritte</translation>
    </message>
    <message>
        <source>Iterations</source>
        <translation>Iterationen</translation>
    </message>
    <message>
        <source>Trips</source>
        <translation>Durchläufe</translation>
    </message>
    <message>
        <source>Vector</source>
        <translation>Vektor</translation>
    </message>
    <message>
        <source>Verdict ≈</source>
        <translation>Befund ≈</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>Nächster Schritt</translation>
    </message>
    <message>
        <source>Times are estimated from samples. Most is in the loop at {0}. {1}</source>
        <translation>Die Zeiten sind aus Stichproben geschätzt. Die meiste liegt in der Schleife bei {0}. {1}</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>Adresse</translation>
    </message>
    <message>
        <source>Instruction</source>
        <translation>Befehl</translation>
    </message>
    <message>
        <source>Some traces were stopped, only counted, or too large to follow, so sizes are lower bounds.</source>
        <translation>Manche Spuren wurden gestoppt, nur gezählt oder waren zu groß; die Größen sind daher Untergrenzen.</translation>
    </message>
    <message>
        <source>Fits in</source>
        <translation>Passt in</translation>
    </message>
    <message>
        <source>Access</source>
        <translation>Zugriff</translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation>Muster</translation>
    </message>
    <message>
        <source>Accesses</source>
        <translation>Zugriffe</translation>
    </message>
    <message>
        <source>Hits</source>
        <translation>Anteil</translation>
    </message>
    <message>
        <source>Object</source>
        <translation>Objekt</translation>
    </message>
    <message>
        <source>Some traces stopped at their limit, so their hits add up to less than all.</source>
        <translation>Manche Spuren endeten an ihrer Grenze; ihre Anteile ergeben daher nicht das Ganze.</translation>
    </message>
    <message>
        <source>Accessed</source>
        <translation>Zugegriffen</translation>
    </message>
    <message>
        <source>Working set</source>
        <translation>Arbeitsmenge</translation>
    </message>
    <message>
        <source>Reuse</source>
        <translation>Wiederverwendung</translation>
    </message>
    <message>
        <source>CPU</source>
        <translation>CPU</translation>
    </message>
    <message>
        <source>Of that shared</source>
        <translation>Davon geteilt</translation>
    </message>
    <message>
        <source>Store</source>
        <translation>Schreibzugriff</translation>
    </message>
    <message>
        <source>Other access</source>
        <translation>Anderer Zugriff</translation>
    </message>
    <message>
        <source>Cache lines</source>
        <translation>Cache-Zeilen</translation>
    </message>
    <message>
        <source>Contended ≈</source>
        <translation>Umkämpft ≈</translation>
    </message>
    <message>
        <source>Threads share so many lines that only the instructions that return to them most often were searched.</source>
        <translation>Die Threads teilen so viele Zeilen, dass nur die Befehle durchsucht wurden, die am häufigsten zu ihnen zurückkehren.</translation>
    </message>
    <message>
        <source>Between</source>
        <translation>Zwischen</translation>
    </message>
    <message>
        <source>One</source>
        <translation>Einer</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>Anderer</translation>
    </message>
    <message>
        <source>Both load</source>
        <translation>Beide lesen</translation>
    </message>
    <message>
        <source>One stores, other loads</source>
        <translation>Einer schreibt, anderer liest</translation>
    </message>
    <message>
        <source>Both store</source>
        <translation>Beide schreiben</translation>
    </message>
    <message>
        <source>Probe</source>
        <translation>Sonde</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>Text</translation>
    </message>
    <message>
        <source>As recorded</source>
        <translation>Wie aufgezeichnet</translation>
    </message>
    <message>
        <source>Least</source>
        <translation>Mindestens</translation>
    </message>
    <message>
        <source>Most</source>
        <translation>Höchstens</translation>
    </message>
    <message>
        <source>Failure</source>
        <translation>Fehlschlag</translation>
    </message>
    <message>
        <source>memory-bound</source>
        <translation>speichergebunden</translation>
    </message>
    <message>
        <source>compute-bound</source>
        <translation>rechengebunden</translation>
    </message>
    <message>
        <source>load</source>
        <translation>lesen</translation>
    </message>
    <message>
        <source>store</source>
        <translation>schreiben</translation>
    </message>
    <message>
        <source>irregular</source>
        <translation>unregelmäßig</translation>
    </message>
    <message>
        <source>false-sharing</source>
        <translation>falsches Teilen</translation>
    </message>
    <message>
        <source>true-sharing</source>
        <translation>echtes Teilen</translation>
    </message>
    <message>
        <source>threads</source>
        <translation>Threads</translation>
    </message>
    <message>
        <source>sockets</source>
        <translation>Sockel</translation>
    </message>
    <message>
        <source>numa-nodes</source>
        <translation>NUMA-Knoten</translation>
    </message>
    <message>
        <source>gather, not traced</source>
        <translation>Gather, nicht verfolgt</translation>
    </message>
    <message>
        <source>string, not traced</source>
        <translation>String-Befehl, nicht verfolgt</translation>
    </message>
    <message>
        <source>32-bit address, not traced</source>
        <translation>32-Bit-Adresse, nicht verfolgt</translation>
    </message>
    <message>
        <source>it is shorter than the jump that would lead to its copy</source>
        <translation>sie ist kürzer als der Sprung zu ihrer Kopie</translation>
    </message>
    <message>
        <source>other code jumps into its middle</source>
        <translation>anderer Code springt in ihre Mitte</translation>
    </message>
    <message>
        <source>it calls a function that must know its caller&apos;s address, such as dlopen or dlsym</source>
        <translation>sie ruft eine Funktion auf, die die Adresse ihres Aufrufers braucht, etwa dlopen oder dlsym</translation>
    </message>
    <message>
        <source>it is a part of some function that was not found</source>
        <translation>sie ist Teil einer Funktion, die nicht gefunden wurde</translation>
    </message>
    <message>
        <source>it is called in its middle</source>
        <translation>sie wird in ihrer Mitte aufgerufen</translation>
    </message>
    <message>
        <source>it holds data, or an instruction that is unknown</source>
        <translation>sie enthält Daten oder einen unbekannten Befehl</translation>
    </message>
    <message>
        <source>it has a second entry, {0}</source>
        <translation>sie hat einen zweiten Einsprung, {0}</translation>
    </message>
    <message>
        <source>it has an indirect jump, and a loop that starts in its first five bytes</source>
        <translation>sie hat einen indirekten Sprung und eine Schleife, die in ihren ersten fünf Bytes beginnt</translation>
    </message>
    <message>
        <source>Functions that cannot be moved safely ran without probes: {0}. `warpline show unmoved` has the reasons.</source>
        <translation>Funktionen, die sich nicht sicher verschieben lassen, liefen ohne Sonden: {0}. `warpline show unmoved` nennt die Gründe.</translation>
    </message>
    <message>
        <source>Some irregular traces stopped at {0} each, and were only counted from there. --trace-limit raises that.</source>
        <translation>Manche unregelmäßigen Spuren endeten bei je {0} und wurden von da an nur gezählt. --trace-limit erhöht das.</translation>
    </message>
    <message>
        <source>Nothing got a probe, because no function matches. Shells and installed libraries need --modules.</source>
        <translation>Nichts erhielt eine Sonde, weil keine Funktion passt. Shells und installierte Bibliotheken brauchen --modules.</translation>
    </message>
    <message>
        <source>A Lua probe failed, and did not run again on that thread: {0}</source>
        <translation>Eine Lua-Sonde schlug fehl und lief auf diesem Thread nicht mehr: {0}</translation>
    </message>
    <message>
        <source>{0} ran without probes: {1}</source>
        <translation>{0} lief ohne Sonden: {1}</translation>
    </message>
    <message>
        <source>the array</source>
        <translation>dem Array</translation>
    </message>
    <message>
        <source>Loops</source>
        <translation>Schleifen</translation>
    </message>
    <message>
        <source>Probes</source>
        <translation>Sonden</translation>
    </message>
    <message>
        <source>Thread counts</source>
        <translation>Thread-Zahlen</translation>
    </message>
    <message>
        <source>No CUDA kernel was counted. That takes --counters.</source>
        <translation>Kein CUDA-Kernel wurde gezählt. Dafür braucht es --counters.</translation>
    </message>
    <message>
        <source>No CUDA kernel was sampled. That takes --counters.</source>
        <translation>Kein CUDA-Kernel wurde abgetastet. Dafür braucht es --counters.</translation>
    </message>
    <message>
        <source>coalescing {0}</source>
        <translation>Koaleszenz {0}</translation>
    </message>
    <message>
        <source>coalescing {0}, stride at least {1} bytes</source>
        <translation>Koaleszenz {0}, Abstand mindestens {1} Bytes</translation>
    </message>
    <message>
        <source>shared loads {0} ({1})</source>
        <translation>Shared-Lesezugriffe {0} ({1})</translation>
    </message>
    <message>
        <source>shared stores {0} ({1})</source>
        <translation>Shared-Schreibzugriffe {0} ({1})</translation>
    </message>
    <message>
        <source>{0} of it waiting for {1}</source>
        <translation>davon {0} Warten auf {1}</translation>
    </message>
    <message>
        <source>warp instructions {0}</source>
        <translation>Warp-Befehle {0}</translation>
    </message>
    <message>
        <source>one launch from cold caches: {0}, achieved occupancy {1}, DRAM read {2} and written {3}</source>
        <translation>ein Start mit kalten Caches: {0}, erreichte Belegung {1}, DRAM gelesen {2} und geschrieben {3}</translation>
    </message>
    <message>
        <source>issuing</source>
        <translation>nichts (wird ausgegeben)</translation>
    </message>
    <message>
        <source>its turn to issue</source>
        <translation>seine Zuteilung</translation>
    </message>
    <message>
        <source>global memory</source>
        <translation>globalen Speicher</translation>
    </message>
    <message>
        <source>shared memory or a special function</source>
        <translation>Shared Memory oder eine Sonderfunktion</translation>
    </message>
    <message>
        <source>the previous result</source>
        <translation>das vorige Ergebnis</translation>
    </message>
    <message>
        <source>a barrier</source>
        <translation>eine Barriere</translation>
    </message>
    <message>
        <source>a memory fence</source>
        <translation>eine Speicherbarriere</translation>
    </message>
    <message>
        <source>a branch&apos;s target</source>
        <translation>ein Sprungziel</translation>
    </message>
    <message>
        <source>instructions to be fetched</source>
        <translation>das Laden von Befehlen</translation>
    </message>
    <message>
        <source>constant memory</source>
        <translation>Konstantenspeicher</translation>
    </message>
    <message>
        <source>a busy arithmetic unit</source>
        <translation>ein belegtes Rechenwerk</translation>
    </message>
    <message>
        <source>a full queue to shared memory</source>
        <translation>eine volle Warteschlange zum Shared Memory</translation>
    </message>
    <message>
        <source>a full queue to global memory</source>
        <translation>eine volle Warteschlange zum globalen Speicher</translation>
    </message>
    <message>
        <source>a full queue to textures</source>
        <translation>eine volle Warteschlange zu Texturen</translation>
    </message>
    <message>
        <source>its stores to end</source>
        <translation>das Ende seiner Schreibzugriffe</translation>
    </message>
    <message>
        <source>the dispatcher</source>
        <translation>den Dispatcher</translation>
    </message>
    <message>
        <source>the end of a sleep</source>
        <translation>das Ende einer Pause</translation>
    </message>
    <message>
        <source>the tensor cores</source>
        <translation>die Tensorkerne</translation>
    </message>
    <message>
        <source>Offset</source>
        <translation>Offset</translation>
    </message>
    <message>
        <source>Warps</source>
        <translation>Warps</translation>
    </message>
    <message>
        <source>Mostly waits for</source>
        <translation>Wartet meist auf</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>Grund</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>Stichproben</translation>
    </message>
    <message>
        <source>The warp waits for</source>
        <translation>Der Warp wartet auf</translation>
    </message>
    <message>
        <source>Bytes are DRAM&apos;s, in one launch from cold caches.</source>
        <translation>Die Bytes sind die des DRAM, bei einem Start mit kalten Caches.</translation>
    </message>
    <message>
        <source>Bytes are DRAM&apos;s, in one launch from cold caches, where that was measured. Else they are those that a kernel asks for.</source>
        <translation>Die Bytes sind die des DRAM, bei einem Start mit kalten Caches, wo das gemessen wurde. Sonst sind es die, die ein Kernel anfordert.</translation>
    </message>
    <message>
        <source>Coalescing</source>
        <translation>Koaleszenz</translation>
    </message>
    <message>
        <source>Where threads leave a CUDA kernel early, the divergence is the least that it can have been.</source>
        <translation>Wo Threads einen CUDA-Kernel vorzeitig verlassen, ist die Divergenz eine Untergrenze.</translation>
    </message>
    <message>
        <source>Stride ≥</source>
        <translation>Abstand ≥</translation>
    </message>
    <message>
        <source>Time is estimated from the counts where a kernel has no samples.</source>
        <translation>Wo ein Kernel keine Stichproben hat, ist die Zeit aus den Zählungen geschätzt.</translation>
    </message>
    <message>
        <source>Achieved</source>
        <translation>Erreicht</translation>
    </message>
    <message>
        <source>DRAM read</source>
        <translation>DRAM gelesen</translation>
    </message>
    <message>
        <source>Instructions stand in for lines. Compile with -lineinfo to get those.</source>
        <translation>Befehle stehen anstelle von Zeilen. Übersetzen Sie mit -lineinfo, um diese zu erhalten.</translation>
    </message>
    <message>
        <source>Achieved occupancy and DRAM traffic are unknown. {0}</source>
        <translation>Erreichte Belegung und DRAM-Verkehr sind unbekannt. {0}</translation>
    </message>
    <message>
        <source>Time on lines is estimated, since the GPU took no samples. {0}</source>
        <translation>Die Zeit der Zeilen ist geschätzt, da die GPU keine Stichproben nahm. {0}</translation>
    </message>
    <message>
        <source>--counters counts inside OpenCL and CUDA kernels only. The other kernels were traced as usual.</source>
        <translation>--counters zählt nur in OpenCL- und CUDA-Kernels. Die anderen Kernels wurden wie üblich aufgezeichnet.</translation>
    </message>
    <message>
        <source>A CUDA graph launched it, and only a kernel that is launched by itself can be counted.</source>
        <translation>Ein CUDA-Graph hat ihn gestartet, und nur ein einzeln gestarteter Kernel kann gezählt werden.</translation>
    </message>
    <message>
        <source>It is NCCL&apos;s, and waits for other ranks.</source>
        <translation>Er gehört zu NCCL und wartet auf andere Ränge.</translation>
    </message>
    <message>
        <source>It faulted.</source>
        <translation>Er ist abgestürzt.</translation>
    </message>
    <message>
        <source>GPU counters need a permission. Run as root, or load the nvidia module with NVreg_RestrictProfilingToAdminUsers=0.</source>
        <translation>GPU-Zähler brauchen eine Berechtigung. Starten Sie als root oder laden Sie das Modul nvidia mit NVreg_RestrictProfilingToAdminUsers=0.</translation>
    </message>
    <message>
        <source>{0} answered {1}. Another profiler may hold the GPU&apos;s counters, or a sandbox may hide them.</source>
        <translation>{0} antwortete {1}. Ein anderer Profiler belegt vielleicht die Zähler der GPU, oder eine Sandbox verbirgt sie.</translation>
    </message>
    <message>
        <source>Counting inside CUDA kernels needs nvdisasm. Install the CUDA toolkit&apos;s, or the Python package nvidia-cuda-nvdisasm, or set WARPLINE_NVDISASM to its path.</source>
        <translation>Das Zählen in CUDA-Kernels braucht nvdisasm. Installieren Sie das des CUDA-Toolkits oder das Python-Paket nvidia-cuda-nvdisasm, oder setzen Sie WARPLINE_NVDISASM auf seinen Pfad.</translation>
    </message>
    <message>
        <source>Resource</source>
        <translation>Ressource</translation>
    </message>
    <message>
        <source>Predicted time</source>
        <translation>Vorhergesagte Zeit</translation>
    </message>
    <message>
        <source>Recorded</source>
        <translation>Aufgezeichnet</translation>
    </message>
    <message>
        <source>A replay needs a trace with the host&apos;s calls, and this recording has none.</source>
        <translation>Eine Wiederholung braucht eine Spur mit den Aufrufen des Hosts, und diese Aufzeichnung hat keine.</translation>
    </message>
    <message>
        <source>A replay takes up to {0} events. Record a shorter run.</source>
        <translation>Eine Wiederholung nimmt bis zu {0} Ereignisse. Zeichnen Sie einen kürzeren Lauf auf.</translation>
    </message>
    <message>
        <source>Without the device&apos;s peaks, or those of the tensor cores that a kernel uses, there is no verdict.</source>
        <translation>Ohne die Spitzenwerte des Geräts oder der Tensorkerne, die ein Kernel nutzt, gibt es kein Urteil.</translation>
    </message>
    <message>
        <source>A replay needs to know each kernel&apos;s call, which this file does not tell.</source>
        <translation>Eine Wiederholung muss den Aufruf jedes Kernels kennen, den diese Datei nicht nennt.</translation>
    </message>
    <message>
        <source>Counting inside kernels changes a run&apos;s times. To replay it, record without --counters.</source>
        <translation>Das Zählen in Kernels verändert die Zeiten eines Laufs. Zeichnen Sie für eine Wiederholung ohne --counters auf.</translation>
    </message>
    <message>
        <source>{0} was copied from elsewhere, and recovering it would read the programs and sources that it names. If the run is yours, set WARPLINE_TRUST_SPOOLS=1.</source>
        <translation>{0} wurde von anderswo kopiert, und die Wiederherstellung würde die darin genannten Programme und Quellen lesen. Ist es Ihr eigener Lauf, setzen Sie WARPLINE_TRUST_SPOOLS=1.</translation>
    </message>
    <message>
        <source>a page does not match its checksum</source>
        <translation>eine Seite passt nicht zu ihrer Prüfsumme</translation>
    </message>
</context>
<context>
    <name>QObject</name>
    <message>
        <source>No editor was found. Give the command for yours.</source>
        <translation>Es wurde kein Editor gefunden. Geben Sie den Befehl für Ihren an.</translation>
    </message>
    <message>
        <source>Cannot run “%1”.</source>
        <translation>„%1“ lässt sich nicht ausführen.</translation>
    </message>
    <message>
        <source>peak %1</source>
        <translation>Spitze %1</translation>
    </message>
    <message>
        <source>%1 shown</source>
        <translation>%1 sichtbar</translation>
    </message>
    <message>
        <source>Zoom in to see where this buffer is</source>
        <translation>Vergrößern Sie, um zu sehen, wo dieser Puffer liegt</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>pausiert</translation>
    </message>
    <message>
        <source>Line %1 of the environment is not NAME=VALUE.</source>
        <translation>Zeile %1 der Umgebung hat nicht die Form NAME=WERT.</translation>
    </message>
    <message>
        <source>Choose a program to record.</source>
        <translation>Wählen Sie ein Programm zum Aufzeichnen.</translation>
    </message>
    <message>
        <source>The folder %1 does not exist.</source>
        <translation>Der Ordner %1 existiert nicht.</translation>
    </message>
    <message>
        <source>Choose at least one collector.</source>
        <translation>Wählen Sie mindestens einen Kollektor.</translation>
    </message>
</context>
<context>
    <name>warpline::ActivityBar</name>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Opening %1</source>
        <translation>%1 wird geöffnet</translation>
    </message>
</context>
<context>
    <name>warpline::AdviceCard</name>
    <message>
        <source>The rule %1. Click to see it on the timeline.</source>
        <translation>Die Regel %1. Ein Klick zeigt die Stelle auf der Zeitleiste.</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>gemessen</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>vorhergesagt</translation>
    </message>
    <message>
        <source>Verify…</source>
        <translation>Prüfen…</translation>
    </message>
    <message>
        <source>Run the program again, and measure this</source>
        <translation>Das Programm erneut ausführen und dies messen</translation>
    </message>
    <message>
        <source>What-if</source>
        <translation>Was wäre</translation>
    </message>
    <message>
        <source>Try it in the occupancy calculator</source>
        <translation>Im Belegungsrechner ausprobieren</translation>
    </message>
    <message>
        <source>Apply…</source>
        <translation>Anwenden…</translation>
    </message>
    <message>
        <source>Change the model, and run the program again</source>
        <translation>Das Modell ändern und das Programm erneut ausführen</translation>
    </message>
    <message>
        <source>Show it in the design</source>
        <translation>Im Entwurf zeigen</translation>
    </message>
</context>
<context>
    <name>warpline::AdvicePane</name>
    <message>
        <source>Advice</source>
        <translation>Hinweise</translation>
    </message>
    <message>
        <source>This advice and its gains are for the start of a long run.</source>
        <translation>Diese Hinweise und ihre Gewinne gelten für den Anfang eines langen Laufs.</translation>
    </message>
    <message>
        <source>Read more of the run</source>
        <translation>Mehr vom Lauf lesen</translation>
    </message>
    <message>
        <source>“warpline advise” lists the rest.</source>
        <translation>„warpline advise“ nennt den Rest.</translation>
    </message>
    <message>
        <source>A rule was skipped: %1</source>
        <translation>Eine Regel wurde übersprungen: %1</translation>
    </message>
    <message>
        <source>Tune the hot kernels…</source>
        <translation>Heiße Kernel tunen…</translation>
    </message>
</context>
<context>
    <name>warpline::AdviceStore</name>
    <message>
        <source>Looking for advice</source>
        <translation>Hinweise werden gesucht</translation>
    </message>
    <message>
        <source>Advice comes when the recording has ended.</source>
        <translation>Hinweise kommen, wenn die Aufzeichnung beendet ist.</translation>
    </message>
    <message>
        <source>Looking for advice…</source>
        <translation>Hinweise werden gesucht…</translation>
    </message>
    <message>
        <source>No rule found a gain above the noise.</source>
        <translation>Keine Regel fand einen Gewinn über dem Rauschen.</translation>
    </message>
    <message>
        <source>The search for advice was cancelled.</source>
        <translation>Die Suche nach Hinweisen wurde abgebrochen.</translation>
    </message>
</context>
<context>
    <name>warpline::BandwidthPane</name>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
    <message>
        <source>Bandwidth against size</source>
        <translation>Bandbreite nach Größe</translation>
    </message>
    <message>
        <source>Reading transfers</source>
        <translation>Transfers werden gelesen</translation>
    </message>
    <message>
        <source>Size of a copy</source>
        <translation>Größe einer Kopie</translation>
    </message>
    <message>
        <source>%1 × %2 at %3</source>
        <translation>%1 × %2 mit %3</translation>
    </message>
    <message>
        <source>No copy with a duration here. Select another range, or record a program that copies.</source>
        <translation>Hier gibt es keine Kopie mit Dauer. Wählen Sie einen anderen Bereich, oder zeichnen Sie ein Programm auf, das kopiert.</translation>
    </message>
    <message>
        <source>A dot is the mean of the copies of about one size.</source>
        <translation>Ein Punkt ist das Mittel der Kopien etwa gleicher Größe.</translation>
    </message>
    <message>
        <source>This was not read to its end. Select a range to read again.</source>
        <translation>Dies wurde nicht zu Ende gelesen. Wählen Sie einen Bereich, um erneut zu lesen.</translation>
    </message>
</context>
<context>
    <name>warpline::CallPathsPane</name>
    <message>
        <source>Reading call paths</source>
        <translation>Aufrufpfade werden gelesen</translation>
    </message>
    <message>
        <source>Trees</source>
        <translation>Bäume</translation>
    </message>
    <message>
        <source>Top-down</source>
        <translation>Von oben</translation>
    </message>
    <message>
        <source>Bottom-up</source>
        <translation>Von unten</translation>
    </message>
    <message>
        <source>Callers</source>
        <translation>Aufrufer</translation>
    </message>
    <message>
        <source>Highlight</source>
        <translation>Hervorheben</translation>
    </message>
    <message>
        <source>This was not read to its end. Select a range to read again.</source>
        <translation>Dies wurde nicht zu Ende gelesen. Wählen Sie einen Bereich, um erneut zu lesen.</translation>
    </message>
    <message>
        <source>An open row shows its own part, and a closed one all beneath it.</source>
        <translation>Eine offene Zeile zeigt ihren eigenen Teil, eine geschlossene alles darunter.</translation>
    </message>
    <message>
        <source>There is no call path here. Record with sampling, or clear the selected range.</source>
        <translation>Hier gibt es keinen Aufrufpfad. Zeichnen Sie mit Stichproben auf, oder heben Sie den gewählten Bereich auf.</translation>
    </message>
    <message>
        <source>Only the first events were read. Select a shorter range.</source>
        <translation>Nur die ersten Ereignisse wurden gelesen. Wählen Sie einen kürzeren Bereich.</translation>
    </message>
    <message>
        <source>Choose a function in another view, to see who calls it.</source>
        <translation>Wählen Sie in einer anderen Ansicht eine Funktion, um ihre Aufrufer zu sehen.</translation>
    </message>
    <message>
        <source>No call path has any of this metric.</source>
        <translation>Kein Aufrufpfad hat etwas von dieser Metrik.</translation>
    </message>
</context>
<context>
    <name>warpline::ChangeDialog</name>
    <message>
        <source>Reading the model</source>
        <translation>Das Modell wird gelesen</translation>
    </message>
    <message>
        <source>Apply and run</source>
        <translation>Anwenden und ausführen</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Change the model</source>
        <translation>Modell ändern</translation>
    </message>
    <message>
        <source>Undo the change</source>
        <translation>Änderung zurücknehmen</translation>
    </message>
    <message>
        <source>Edits %1</source>
        <translation>Ändert %1</translation>
    </message>
    <message>
        <source>Restores %1</source>
        <translation>Stellt %1 wieder her</translation>
    </message>
    <message>
        <source>Generates again, and builds in %1</source>
        <translation>Generiert neu und baut in %1</translation>
    </message>
    <message>
        <source>Runs %1, in %2</source>
        <translation>Führt %1 aus, in %2</translation>
    </message>
    <message>
        <source>This cannot be done</source>
        <translation>Das ist nicht möglich</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stoppen</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>The change is undone, and the program is built as it was.</source>
        <translation>Die Änderung ist zurückgenommen und das Programm wie zuvor gebaut.</translation>
    </message>
    <message>
        <source>It did not work. The cause is below.</source>
        <translation>Es hat nicht geklappt. Die Ursache steht unten.</translation>
    </message>
</context>
<context>
    <name>warpline::CodeView</name>
    <message>
        <source>%1 on the device · launches: %2 · copies: %3</source>
        <translation>%1 auf dem Gerät · Starts: %2 · Kopien: %3</translation>
    </message>
    <message>
        <source>About %1 of CPU time, by samples</source>
        <translation>Etwa %1 CPU-Zeit, nach Stichproben</translation>
    </message>
</context>
<context>
    <name>warpline::CommandPalette</name>
    <message>
        <source>Commands</source>
        <translation>Befehle</translation>
    </message>
    <message>
        <source>Type a command, a kernel or an event</source>
        <translation>Befehl, Kernel oder Ereignis eingeben</translation>
    </message>
    <message>
        <source>Find events named “%1”</source>
        <translation>Ereignisse namens „%1“ suchen</translation>
    </message>
    <message>
        <source>Nothing has these words.</source>
        <translation>Nichts enthält diese Wörter.</translation>
    </message>
</context>
<context>
    <name>warpline::ComparePane</name>
    <message>
        <source>Comparing</source>
        <translation>Vergleichen</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleich</translation>
    </message>
    <message>
        <source>More runs after…</source>
        <translation>Weitere Läufe nachher…</translation>
    </message>
    <message>
        <source>Runs before…</source>
        <translation>Läufe vorher…</translation>
    </message>
    <message>
        <source>Export as CSV…</source>
        <translation>Als CSV exportieren…</translation>
    </message>
    <message>
        <source>Other runs of the same program as this recording, which show how runs vary</source>
        <translation>Weitere Läufe desselben Programms, die zeigen, wie Läufe streuen</translation>
    </message>
    <message>
        <source>The comparison was cancelled.</source>
        <translation>Der Vergleich wurde abgebrochen.</translation>
    </message>
    <message>
        <source>Choose the runs before the change</source>
        <translation>Läufe vor der Änderung wählen</translation>
    </message>
    <message>
        <source>Choose more runs after the change</source>
        <translation>Weitere Läufe nach der Änderung wählen</translation>
    </message>
    <message>
        <source>Choose earlier runs to see what got slower or faster in this one. Several runs a side tell a change from noise.</source>
        <translation>Wählen Sie frühere Läufe, um zu sehen, was in diesem langsamer oder schneller wurde. Mehrere Läufe je Seite trennen eine Änderung vom Rauschen.</translation>
    </message>
    <message>
        <source>Compared with %1</source>
        <translation>Verglichen mit %1</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
    <message>
        <source>These runs have nothing to compare.</source>
        <translation>Diese Läufe haben nichts zu vergleichen.</translation>
    </message>
</context>
<context>
    <name>warpline::CsvExport</name>
    <message>
        <source>Export as CSV</source>
        <translation>Als CSV exportieren</translation>
    </message>
    <message>
        <source>CSV files (*.csv)</source>
        <translation>CSV-Dateien (*.csv)</translation>
    </message>
    <message>
        <source>Exporting</source>
        <translation>Export läuft</translation>
    </message>
    <message>
        <source>Rows written to %1: %2</source>
        <translation>In %1 geschriebene Zeilen: %2</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>%1 lässt sich nicht schreiben: %2</translation>
    </message>
    <message>
        <source>%1 was not written: that was cancelled, or the run ended meanwhile.</source>
        <translation>%1 wurde nicht geschrieben: Es wurde abgebrochen, oder der Lauf endete inzwischen.</translation>
    </message>
</context>
<context>
    <name>warpline::DesignChain</name>
    <message>
        <source>Chain from the design to the launches</source>
        <translation>Kette vom Entwurf zu den Starts</translation>
    </message>
    <message>
        <source>Hint</source>
        <translation>Hinweis</translation>
    </message>
    <message>
        <source>Source line</source>
        <translation>Quellzeile</translation>
    </message>
    <message>
        <source>Design</source>
        <translation>Entwurf</translation>
    </message>
    <message>
        <source>Choose an element, a kernel or a launch to see the chain between them.</source>
        <translation>Wählen Sie ein Element, einen Kernel oder einen Start, um die Kette dazwischen zu sehen.</translation>
    </message>
</context>
<context>
    <name>warpline::DesignDiagram</name>
    <message>
        <source>Design diagram</source>
        <translation>Entwurfsdiagramm</translation>
    </message>
    <message>
        <source>Left and Right choose an element, Enter opens it, and Backspace goes back out.</source>
        <translation>Links und Rechts wählen ein Element, die Eingabetaste öffnet es, die Rücktaste führt wieder hinaus.</translation>
    </message>
</context>
<context>
    <name>warpline::DesignTree</name>
    <message>
        <source>Design tree</source>
        <translation>Entwurfsbaum</translation>
    </message>
    <message>
        <source>Element</source>
        <translation>Element</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>Anteil</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>Vorher</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>Gesamt</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>Starts</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>Kopien</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>Detail</translation>
    </message>
</context>
<context>
    <name>warpline::DetailsPane</name>
    <message>
        <source>Details</source>
        <translation>Details</translation>
    </message>
    <message>
        <source>Click an event on the timeline, or a row of a table.</source>
        <translation>Klicken Sie auf ein Ereignis der Zeitleiste oder auf eine Tabellenzeile.</translation>
    </message>
</context>
<context>
    <name>warpline::DockArea</name>
    <message>
        <source>Float or dock this pane</source>
        <translation>Diese Ansicht lösen oder andocken</translation>
    </message>
    <message>
        <source>Close this pane</source>
        <translation>Diese Ansicht schließen</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Panes</source>
        <translation>Ansichten</translation>
    </message>
</context>
<context>
    <name>warpline::Document</name>
    <message>
        <source>Part of this recording cannot be read (%1). Copy it again, or record again.</source>
        <translation>Ein Teil dieser Aufzeichnung ist nicht lesbar (%1). Kopieren Sie sie erneut, oder zeichnen Sie neu auf.</translation>
    </message>
</context>
<context>
    <name>warpline::DurationsPane</name>
    <message>
        <source>Histogram of durations</source>
        <translation>Histogramm der Dauern</translation>
    </message>
    <message>
        <source>Duration over time</source>
        <translation>Dauer im Zeitverlauf</translation>
    </message>
    <message>
        <source>Reading durations</source>
        <translation>Dauern werden gelesen</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
    <message>
        <source>Select a kernel to see how long its launches take.</source>
        <translation>Wählen Sie einen Kernel, um zu sehen, wie lange seine Starts dauern.</translation>
    </message>
    <message>
        <source>This kernel has no timed launch in the selected range.</source>
        <translation>Dieser Kernel hat im gewählten Bereich keinen Start mit Dauer.</translation>
    </message>
    <message>
        <source>%1 × %2 · median %3 · 99% within %4</source>
        <translation>%1 × %2 · Median %3 · 99% bis %4</translation>
    </message>
    <message>
        <source>estimates, within 1%</source>
        <translation>Schätzungen, auf 1 % genau</translation>
    </message>
    <message>
        <source>Launches: %1</source>
        <translation>Starts: %1</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>Starts</translation>
    </message>
    <message>
        <source>%1 on average, around %2</source>
        <translation>%1 im Mittel, um %2</translation>
    </message>
    <message>
        <source>%1, at %2</source>
        <translation>%1, bei %2</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>An outlier: %1, at %2. Click to see it.</source>
        <translation>Ein Ausreißer: %1, bei %2. Ein Klick zeigt ihn.</translation>
    </message>
    <message>
        <source>This was not read to its end. Select a range to read again.</source>
        <translation>Dies wurde nicht zu Ende gelesen. Wählen Sie einen Bereich, um erneut zu lesen.</translation>
    </message>
</context>
<context>
    <name>warpline::FlameView</name>
    <message>
        <source>Flame graph</source>
        <translation>Flammendiagramm</translation>
    </message>
    <message>
        <source>All: %1</source>
        <translation>Alles: %1</translation>
    </message>
</context>
<context>
    <name>warpline::LaunchDialog</name>
    <message>
        <source>Record</source>
        <translation>Aufzeichnen</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stoppen</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>Durchsuchen…</translation>
    </message>
    <message>
        <source>Program</source>
        <translation>Programm</translation>
    </message>
    <message>
        <source>An executable, or a command on PATH</source>
        <translation>Eine ausführbare Datei oder ein Befehl im PATH</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>Argumente</translation>
    </message>
    <message>
        <source>Quoted as in a shell</source>
        <translation>Mit Anführungszeichen wie in einer Shell</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>Umgebung</translation>
    </message>
    <message>
        <source>NAME=VALUE, one a line</source>
        <translation>NAME=WERT, eines je Zeile</translation>
    </message>
    <message>
        <source>Save as</source>
        <translation>Speichern als</translation>
    </message>
    <message>
        <source>Named after the program, in its folder</source>
        <translation>Nach dem Programm benannt, in seinem Ordner</translation>
    </message>
    <message>
        <source>Keep as</source>
        <translation>Merken als</translation>
    </message>
    <message>
        <source>A name keeps this launch on the welcome page</source>
        <translation>Ein Name merkt diesen Start auf der Startseite</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>Merken</translation>
    </message>
    <message>
        <source>Call stacks</source>
        <translation>Aufrufstapel</translation>
    </message>
    <message>
        <source>Every CUDA call</source>
        <translation>Jeder CUDA-Aufruf</translation>
    </message>
    <message>
        <source>Collectors</source>
        <translation>Kollektoren</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>A regular expression; by default the hot kernels</source>
        <translation>Ein regulärer Ausdruck; sonst die heißen Kernel</translation>
    </message>
    <message>
        <source>The program is recorded once, and other blocks are then tried in disposable processes. A CUDA program runs again as far as the launch, so its side effects up to there repeat.</source>
        <translation>Das Programm wird einmal aufgezeichnet; danach werden andere Blöcke in Wegwerfprozessen erprobt. Ein CUDA-Programm läuft erneut bis zum Start, seine Nebenwirkungen bis dahin wiederholen sich also.</translation>
    </message>
    <message>
        <source>Verify by measuring</source>
        <translation>Durch Messen prüfen</translation>
    </message>
    <message>
        <source>Record a program</source>
        <translation>Ein Programm aufzeichnen</translation>
    </message>
    <message>
        <source>Give a program and a name to keep it by.</source>
        <translation>Geben Sie ein Programm und einen Namen zum Merken an.</translation>
    </message>
    <message>
        <source>It is on the welcome page now.</source>
        <translation>Er steht jetzt auf der Startseite.</translation>
    </message>
    <message>
        <source>%1 already exists. Choose another name.</source>
        <translation>%1 existiert bereits. Wählen Sie einen anderen Namen.</translation>
    </message>
    <message>
        <source>Kill</source>
        <translation>Abschießen</translation>
    </message>
    <message>
        <source>Stop the program first. What was recorded is kept.</source>
        <translation>Stoppen Sie zuerst das Programm. Das Aufgezeichnete bleibt erhalten.</translation>
    </message>
    <message>
        <source>No recording was made; the output says why.</source>
        <translation>Es entstand keine Aufzeichnung; die Ausgabe nennt den Grund.</translation>
    </message>
    <message>
        <source>The program ended with status %1. Its recording is open.</source>
        <translation>Das Programm endete mit Status %1. Seine Aufzeichnung ist geöffnet.</translation>
    </message>
    <message>
        <source>Tuning…</source>
        <translation>Tuning läuft…</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>Tunen</translation>
    </message>
    <message>
        <source>Recording…</source>
        <translation>Aufzeichnung läuft…</translation>
    </message>
    <message>
        <source>Host samples</source>
        <translation>Host-Stichproben</translation>
    </message>
    <message>
        <source>Totals only</source>
        <translation>Nur Summen</translation>
    </message>
    <message>
        <source>A profile, whose size does not grow with the length of the run</source>
        <translation>Ein Profil, dessen Größe nicht mit der Dauer des Laufs wächst</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>Rechner</translation>
    </message>
    <message>
        <source>This one; or user@host, reached by ssh with a key</source>
        <translation>Dieser; oder benutzer@rechner, per ssh mit Schlüssel</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>Filter</translation>
    </message>
    <message>
        <source>A file that names the events to count only</source>
        <translation>Eine Datei mit den Ereignissen, die nur gezählt werden</translation>
    </message>
    <message>
        <source>Kernel counters</source>
        <translation>Kernel-Zähler</translation>
    </message>
    <message>
        <source>Host loops</source>
        <translation>Host-Schleifen</translation>
    </message>
    <message>
        <source>Time, entries and trips of each loop in the program&apos;s own code</source>
        <translation>Zeit, Eintritte und Durchläufe jeder Schleife im eigenen Code des Programms</translation>
    </message>
    <message>
        <source>Memory traces</source>
        <translation>Speicherspuren</translation>
    </message>
    <message>
        <source>The addresses that the program&apos;s own code uses. It then runs several times as long</source>
        <translation>Die Adressen, die der eigene Code des Programms nutzt. Es läuft dann mehrfach so lange</translation>
    </message>
    <message>
        <source>Functions</source>
        <translation>Funktionen</translation>
    </message>
    <message>
        <source>A regular expression, for host loops and memory traces; by default all</source>
        <translation>Ein regulärer Ausdruck, für Host-Schleifen und Speicherspuren; sonst alle</translation>
    </message>
    <message>
        <source>Probes</source>
        <translation>Sonden</translation>
    </message>
    <message>
        <source>A Lua script that instruments the host&apos;s code</source>
        <translation>Ein Lua-Skript, das den Host-Code instrumentiert</translation>
    </message>
    <message>
        <source>Branches, memory and FLOPs on each line of OpenCL and CUDA kernels</source>
        <translation>Verzweigungen, Speicher und FLOPs in jeder Zeile von OpenCL- und CUDA-Kernels</translation>
    </message>
</context>
<context>
    <name>warpline::LinkedTrees</name>
    <message>
        <source>Metric</source>
        <translation>Metrik</translation>
    </message>
    <message>
        <source>Call path</source>
        <translation>Aufrufpfad</translation>
    </message>
    <message>
        <source>System</source>
        <translation>System</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>Rechner</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rang %1</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>Prozess</translation>
    </message>
    <message>
        <source>Main thread</source>
        <translation>Hauptthread</translation>
    </message>
    <message>
        <source>Thread %1</source>
        <translation>Thread %1</translation>
    </message>
    <message>
        <source>Device %1, stream %2</source>
        <translation>Gerät %1, Stream %2</translation>
    </message>
</context>
<context>
    <name>warpline::LoopTree</name>
    <message>
        <source>Loops</source>
        <translation>Schleifen</translation>
    </message>
    <message>
        <source>Loop</source>
        <translation>Schleife</translation>
    </message>
    <message>
        <source>Time ≈</source>
        <translation>Zeit ≈</translation>
    </message>
    <message>
        <source>Verdict ≈</source>
        <translation>Befund ≈</translation>
    </message>
    <message>
        <source>Trips</source>
        <translation>Durchläufe</translation>
    </message>
    <message>
        <source>Line %1</source>
        <translation>Zeile %1</translation>
    </message>
</context>
<context>
    <name>warpline::LoopsPane</name>
    <message>
        <source>Machine code</source>
        <translation>Maschinencode</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Lese…</translation>
    </message>
    <message>
        <source>Reading loops</source>
        <translation>Schleifen werden gelesen</translation>
    </message>
    <message>
        <source>The loop&apos;s source</source>
        <translation>Quelltext der Schleife</translation>
    </message>
    <message>
        <source>A trip: %1 instructions, %2 loads, %3 stores, %4 FLOPs, %5.</source>
        <translation>Ein Durchlauf: %1 Befehle, %2 Lese- und %3 Schreibzugriffe, %4 FLOPs, %5.</translation>
    </message>
    <message>
        <source>vectors of %1 bytes</source>
        <translation>Vektoren von %1 Bytes</translation>
    </message>
    <message>
        <source>no vectors</source>
        <translation>keine Vektoren</translation>
    </message>
    <message>
        <source>Entries: %1.</source>
        <translation>Eintritte: %1.</translation>
    </message>
</context>
<context>
    <name>warpline::MachineCodeView</name>
    <message>
        <source>Machine code</source>
        <translation>Maschinencode</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>Warps</source>
        <translation>Warps</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>Offset</source>
        <translation>Offset</translation>
    </message>
    <message>
        <source>Instruction</source>
        <translation>Befehl</translation>
    </message>
    <message>
        <source>Mostly waits for</source>
        <translation>Wartet meist auf</translation>
    </message>
</context>
<context>
    <name>warpline::MainWindow</name>
    <message>
        <source>Cannot open the recording</source>
        <translation>Die Aufzeichnung lässt sich nicht öffnen</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>&amp;Bearbeiten</translation>
    </message>
    <message>
        <source>&amp;Record</source>
        <translation>A&amp;ufzeichnen</translation>
    </message>
    <message>
        <source>&amp;Timeline</source>
        <translation>&amp;Zeitleiste</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ansicht</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Hilfe</translation>
    </message>
    <message>
        <source>Keys of the timeline</source>
        <translation>Tasten der Zeitleiste</translation>
    </message>
    <message>
        <source>W, S or the wheel: zoom
A, D or dragging: pan
F: zoom to the selection
Home: the whole run
Drag on the ruler, or with Shift: select a range
R: select what is shown
Esc: clear the range, then the selection
Up, Down: choose a row
Space: fold it
P: pin it
Comma, full stop: its previous or next event
B: set a bookmark</source>
        <translation>W, S oder Mausrad: zoomen
A, D oder Ziehen: verschieben
F: auf die Auswahl zoomen
Pos1: der ganze Lauf
Ziehen auf dem Lineal oder mit Umschalt: Bereich wählen
R: das Sichtbare wählen
Esc: Bereich, dann Auswahl aufheben
Auf, Ab: eine Zeile wählen
Leertaste: sie einklappen
P: sie anheften
Komma, Punkt: ihr voriges oder nächstes Ereignis
B: Lesezeichen setzen</translation>
    </message>
    <message>
        <source>About Warpline</source>
        <translation>Über Warpline</translation>
    </message>
    <message>
        <source>Warpline %1
A profiler for programs that use GPUs.
Its French and German are model-translated.

MIT licence. This program links QCustomPlot, and so is under the GPL 3.</source>
        <translation>Warpline %1
Ein Profiler für Programme, die GPUs nutzen.
Französisch und Deutsch wurden von einem Sprachmodell übersetzt.

MIT-Lizenz. Dieses Programm linkt QCustomPlot und steht daher unter der GPL 3.</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>Öffnen…</translation>
    </message>
    <message>
        <source>Open recent</source>
        <translation>Zuletzt geöffnet</translation>
    </message>
    <message>
        <source>Save a copy…</source>
        <translation>Kopie speichern…</translation>
    </message>
    <message>
        <source>Close the recording</source>
        <translation>Aufzeichnung schließen</translation>
    </message>
    <message>
        <source>Editor and source folders…</source>
        <translation>Editor und Quellordner…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>Beenden</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>Wiederholen</translation>
    </message>
    <message>
        <source>Add a note…</source>
        <translation>Notiz hinzufügen…</translation>
    </message>
    <message>
        <source>Find events</source>
        <translation>Ereignisse suchen</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>Nächster Treffer</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>Voriger Treffer</translation>
    </message>
    <message>
        <source>Command palette…</source>
        <translation>Befehlspalette…</translation>
    </message>
    <message>
        <source>Record a program…</source>
        <translation>Programm aufzeichnen…</translation>
    </message>
    <message>
        <source>Record…</source>
        <translation>Aufzeichnen…</translation>
    </message>
    <message>
        <source>Run again</source>
        <translation>Erneut ausführen</translation>
    </message>
    <message>
        <source>Tune the hot kernels…</source>
        <translation>Heiße Kernel tunen…</translation>
    </message>
    <message>
        <source>Pause capture</source>
        <translation>Erfassung pausieren</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stoppen</translation>
    </message>
    <message>
        <source>Resume capture</source>
        <translation>Erfassung fortsetzen</translation>
    </message>
    <message>
        <source>Kill</source>
        <translation>Abschießen</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>Vergrößern</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>Verkleinern</translation>
    </message>
    <message>
        <source>Zoom to the selection</source>
        <translation>Auf die Auswahl zoomen</translation>
    </message>
    <message>
        <source>Show the whole run</source>
        <translation>Ganzen Lauf zeigen</translation>
    </message>
    <message>
        <source>Select the range that is shown</source>
        <translation>Sichtbaren Bereich wählen</translation>
    </message>
    <message>
        <source>Clear the range</source>
        <translation>Bereich aufheben</translation>
    </message>
    <message>
        <source>Add a bookmark</source>
        <translation>Lesezeichen setzen</translation>
    </message>
    <message>
        <source>Next bookmark</source>
        <translation>Nächstes Lesezeichen</translation>
    </message>
    <message>
        <source>Previous bookmark</source>
        <translation>Voriges Lesezeichen</translation>
    </message>
    <message>
        <source>Fold all</source>
        <translation>Alle einklappen</translation>
    </message>
    <message>
        <source>Unfold all</source>
        <translation>Alle ausklappen</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Panes</source>
        <translation>Ansichten</translation>
    </message>
    <message>
        <source>Reset the layout</source>
        <translation>Anordnung zurücksetzen</translation>
    </message>
    <message>
        <source>Next recording</source>
        <translation>Nächste Aufzeichnung</translation>
    </message>
    <message>
        <source>Previous recording</source>
        <translation>Vorige Aufzeichnung</translation>
    </message>
    <message>
        <source>Occupancy calculator</source>
        <translation>Belegungsrechner</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>Farbschema</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>Wie das System</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>Hell</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>Dunkel</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Sprache</translation>
    </message>
    <message>
        <source>recording</source>
        <translation>Aufzeichnung</translation>
    </message>
    <message>
        <source>kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>none lost</source>
        <translation>keines verloren</translation>
    </message>
    <message>
        <source>may be incomplete</source>
        <translation>womöglich unvollständig</translation>
    </message>
    <message>
        <source>capture is paused</source>
        <translation>Erfassung pausiert</translation>
    </message>
    <message>
        <source>%1 lost</source>
        <translation>%1 verloren</translation>
    </message>
    <message>
        <source>%1 · %2 events · %3</source>
        <translation>%1 · %2 Ereignisse · %3</translation>
    </message>
    <message>
        <source>Toolbar</source>
        <translation>Werkzeugleiste</translation>
    </message>
    <message>
        <source>Open recordings</source>
        <translation>Offene Aufzeichnungen</translation>
    </message>
    <message>
        <source>Welcome</source>
        <translation>Startseite</translation>
    </message>
    <message>
        <source>The tables keep to this range of time. Click to clear it.</source>
        <translation>Die Tabellen beschränken sich auf diesen Zeitbereich. Ein Klick hebt ihn auf.</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>Close this recording</source>
        <translation>Diese Aufzeichnung schließen</translation>
    </message>
    <message>
        <source>Open a recording</source>
        <translation>Aufzeichnung öffnen</translation>
    </message>
    <message>
        <source>The notes on %1 are not saved: %2.</source>
        <translation>Die Notizen zu %1 sind nicht gespeichert: %2.</translation>
    </message>
    <message>
        <source>it is still being recorded</source>
        <translation>Die Aufzeichnung läuft noch</translation>
    </message>
    <message>
        <source>Discard the notes</source>
        <translation>Notizen verwerfen</translation>
    </message>
    <message>
        <source>A program is being recorded. Stop it, keep its recording, and close?</source>
        <translation>Ein Programm wird gerade aufgezeichnet. Stoppen, die Aufzeichnung behalten und schließen?</translation>
    </message>
    <message>
        <source>Stop and close</source>
        <translation>Stoppen und schließen</translation>
    </message>
    <message>
        <source>An export, a copy or a query is still running.</source>
        <translation>Ein Export, eine Kopie oder eine Abfrage läuft noch.</translation>
    </message>
    <message>
        <source>Give it up</source>
        <translation>Aufgeben</translation>
    </message>
    <message>
        <source>pane</source>
        <translation>Ansicht</translation>
    </message>
    <message>
        <source>Import and merge…</source>
        <translation>Importieren und zusammenführen…</translation>
    </message>
    <message>
        <source>Write a report…</source>
        <translation>Bericht schreiben…</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Exportieren</translation>
    </message>
    <message>
        <source>Export for %1…</source>
        <translation>Für %1 exportieren…</translation>
    </message>
    <message>
        <source>Compare with earlier runs…</source>
        <translation>Mit früheren Läufen vergleichen…</translation>
    </message>
    <message>
        <source>Recordings and traces (%1);;All files (*)</source>
        <translation>Aufzeichnungen und Traces (%1);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Choose the files to merge</source>
        <translation>Dateien zum Zusammenführen wählen</translation>
    </message>
    <message>
        <source>Save the merged recording</source>
        <translation>Zusammengeführte Aufzeichnung speichern</translation>
    </message>
    <message>
        <source>Recordings (*.warpline)</source>
        <translation>Aufzeichnungen (*.warpline)</translation>
    </message>
    <message>
        <source>That is the open file. Choose another name.</source>
        <translation>Das ist die geöffnete Datei. Wählen Sie einen anderen Namen.</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>%1 geschrieben</translation>
    </message>
    <message>
        <source>Performance model</source>
        <translation>Leistungsmodell</translation>
    </message>
</context>
<context>
    <name>warpline::MatrixPane</name>
    <message>
        <source>Reading messages</source>
        <translation>Nachrichten werden gelesen</translation>
    </message>
    <message>
        <source>Communication matrix</source>
        <translation>Kommunikationsmatrix</translation>
    </message>
    <message>
        <source>From rank</source>
        <translation>Von Rang</translation>
    </message>
    <message>
        <source>From rank %1 to rank %2
Messages: %3, of %4 in all</source>
        <translation>Von Rang %1 an Rang %2
Nachrichten: %3, insgesamt %4</translation>
    </message>
    <message>
        <source>To rank</source>
        <translation>An Rang</translation>
    </message>
    <message>
        <source>There is no message between ranks here.</source>
        <translation>Hier gibt es keine Nachricht zwischen Rängen.</translation>
    </message>
</context>
<context>
    <name>warpline::MatrixView</name>
    <message>
        <source>Reading…</source>
        <translation>Lese…</translation>
    </message>
</context>
<context>
    <name>warpline::Minimap</name>
    <message>
        <source>Reading the timeline</source>
        <translation>Zeitleiste wird gelesen</translation>
    </message>
    <message>
        <source>The whole run</source>
        <translation>Der ganze Lauf</translation>
    </message>
    <message>
        <source>How busy the devices are over the whole run. Drag to move the timeline.</source>
        <translation>Die Auslastung der Geräte über den ganzen Lauf. Ziehen verschiebt die Zeitleiste.</translation>
    </message>
</context>
<context>
    <name>warpline::ModelWindow</name>
    <message>
        <source>Performance model</source>
        <translation>Leistungsmodell</translation>
    </message>
</context>
<context>
    <name>warpline::NoteDialog</name>
    <message>
        <source>Range %1</source>
        <translation>Bereich %1</translation>
    </message>
    <message>
        <source>Bookmark at %1</source>
        <translation>Lesezeichen bei %1</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1 bei %2</translation>
    </message>
    <message>
        <source>Kernel %1</source>
        <translation>Kernel %1</translation>
    </message>
    <message>
        <source>Line %1</source>
        <translation>Zeile %1</translation>
    </message>
    <message>
        <source>Add a note</source>
        <translation>Notiz hinzufügen</translation>
    </message>
    <message>
        <source>Edit the note</source>
        <translation>Notiz bearbeiten</translation>
    </message>
    <message>
        <source>What the note is about</source>
        <translation>Worum es in der Notiz geht</translation>
    </message>
    <message>
        <source>The note</source>
        <translation>Die Notiz</translation>
    </message>
    <message>
        <source>What did you notice? Ctrl+Enter saves it in the recording.</source>
        <translation>Was ist Ihnen aufgefallen? Strg+Eingabe speichert es in der Aufzeichnung.</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
</context>
<context>
    <name>warpline::Notebook</name>
    <message>
        <source>Add note</source>
        <translation>Notiz hinzufügen</translation>
    </message>
    <message>
        <source>Edit note</source>
        <translation>Notiz bearbeiten</translation>
    </message>
    <message>
        <source>Delete note</source>
        <translation>Notiz löschen</translation>
    </message>
    <message>
        <source>the file was deleted, moved or replaced</source>
        <translation>Die Datei wurde gelöscht, verschoben oder ersetzt</translation>
    </message>
    <message>
        <source>the file is read-only</source>
        <translation>Die Datei ist schreibgeschützt</translation>
    </message>
    <message>
        <source>the file is another tool&apos;s</source>
        <translation>die Datei gehört zu einem anderen Werkzeug</translation>
    </message>
</context>
<context>
    <name>warpline::NotesPane</name>
    <message>
        <source>Notes</source>
        <translation>Notizen</translation>
    </message>
    <message>
        <source>Add a note…</source>
        <translation>Notiz hinzufügen…</translation>
    </message>
    <message>
        <source>Edit the note (F2)</source>
        <translation>Notiz bearbeiten (F2)</translation>
    </message>
    <message>
        <source>Delete the note (Del)</source>
        <translation>Notiz löschen (Entf)</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>Wiederholen</translation>
    </message>
    <message>
        <source>Select an event, a range, a kernel or a line, and press Ctrl+N to write a note on it. B on the timeline sets a bookmark. Both are saved in the recording.</source>
        <translation>Wählen Sie ein Ereignis, einen Bereich, einen Kernel oder eine Zeile und drücken Sie Strg+N, um eine Notiz dazu zu schreiben. B auf der Zeitleiste setzt ein Lesezeichen. Beides wird in der Aufzeichnung gespeichert.</translation>
    </message>
</context>
<context>
    <name>warpline::OccupancyChart</name>
    <message>
        <source>Occupancy by %1</source>
        <translation>Belegung nach %1</translation>
    </message>
    <message>
        <source>The large dot is the current point, and the small ones are the first two maxima. Click to move.</source>
        <translation>Der große Punkt ist die aktuelle Stelle, die kleinen sind die ersten zwei Maxima. Ein Klick verschiebt ihn.</translation>
    </message>
</context>
<context>
    <name>warpline::OccupancyPane</name>
    <message>
        <source>Occupancy calculator</source>
        <translation>Belegungsrechner</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>Block size</source>
        <translation>Blockgröße</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>Register</translation>
    </message>
    <message>
        <source>Shared bytes</source>
        <translation>Shared-Bytes</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>unbekannt</translation>
    </message>
    <message>
        <source>Items</source>
        <translation>Elemente</translation>
    </message>
    <message>
        <source>Occupancy</source>
        <translation>Belegung</translation>
    </message>
    <message>
        <source>Threads a block</source>
        <translation>Threads je Block</translation>
    </message>
    <message>
        <source>Registers a thread</source>
        <translation>Register je Thread</translation>
    </message>
    <message>
        <source>Shared KiB a block</source>
        <translation>Shared-KiB je Block</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 auf %2</translation>
    </message>
    <message>
        <source>Suggested: a grid of %1 with blocks of %2</source>
        <translation>Vorschlag: ein Grid von %1 mit Blöcken von %2</translation>
    </message>
    <message>
        <source>The recorded launch cannot run on this device</source>
        <translation>Der aufgezeichnete Start kann auf diesem Gerät nicht laufen</translation>
    </message>
    <message>
        <source>Predicted: %1 of the recorded launch&apos;s time here</source>
        <translation>Geschätzt: %1 der Zeit des aufgezeichneten Starts hier</translation>
    </message>
    <message>
        <source>Recorded: %1</source>
        <translation>Aufgezeichnet: %1</translation>
    </message>
    <message>
        <source>Predicted: %1, from %2 (%3)</source>
        <translation>Geschätzt: %1 statt %2 (%3)</translation>
    </message>
    <message>
        <source>Choose a GPU above to see what this launch would do there.</source>
        <translation>Wählen Sie oben eine GPU, um zu sehen, was dieser Start dort täte.</translation>
    </message>
    <message>
        <source>The driver reports no registers. Give them above.</source>
        <translation>Der Treiber meldet keine Register. Geben Sie sie oben an.</translation>
    </message>
    <message>
        <source>The driver chose this kernel&apos;s block, and does not tell which.</source>
        <translation>Der Treiber hat den Block dieses Kernels gewählt und nennt ihn nicht.</translation>
    </message>
    <message>
        <source>A device was left out: %1</source>
        <translation>Ein Gerät wurde ausgelassen: %1</translation>
    </message>
    <message>
        <source>warps</source>
        <translation>Warps</translation>
    </message>
    <message>
        <source>blocks</source>
        <translation>Blöcke</translation>
    </message>
    <message>
        <source>registers</source>
        <translation>Register</translation>
    </message>
    <message>
        <source>shared memory</source>
        <translation>Shared Memory</translation>
    </message>
    <message>
        <source>1 block</source>
        <translation>1 Block</translation>
    </message>
    <message>
        <source>%1 blocks</source>
        <translation>%1 Blöcke</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>%1 an SM · limit: %2</source>
        <translation>%1 je SM · Grenze: %2</translation>
    </message>
    <message>
        <source>%1 waves, the last %2 full</source>
        <translation>%1 Wellen, die letzte zu %2 gefüllt</translation>
    </message>
    <message>
        <source>Achieved as recorded: %1</source>
        <translation>In der Aufzeichnung erreicht: %1</translation>
    </message>
</context>
<context>
    <name>warpline::OutputView</name>
    <message>
        <source>The program&apos;s output</source>
        <translation>Die Ausgabe des Programms</translation>
    </message>
    <message>
        <source>The output of a program that is recorded from this window appears here.</source>
        <translation>Hier erscheint die Ausgabe eines Programms, das aus diesem Fenster aufgezeichnet wird.</translation>
    </message>
</context>
<context>
    <name>warpline::OverviewPane</name>
    <message>
        <source>Where the time went</source>
        <translation>Wohin die Zeit ging</translation>
    </message>
    <message>
        <source>Top kernels</source>
        <translation>Wichtigste Kernel</translation>
    </message>
    <message>
        <source>Top advice</source>
        <translation>Wichtigste Hinweise</translation>
    </message>
    <message>
        <source>Reading the overview</source>
        <translation>Übersicht wird gelesen</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>Übersicht</translation>
    </message>
    <message>
        <source>%1 selected</source>
        <translation>%1 gewählt</translation>
    </message>
    <message>
        <source>Events lost: %1. The figures here leave them out.</source>
        <translation>Verlorene Ereignisse: %1. In den Zahlen hier fehlen sie.</translation>
    </message>
    <message>
        <source>Still recording. Any loss is reported at the end.</source>
        <translation>Die Aufzeichnung läuft noch. Verluste werden am Ende gemeldet.</translation>
    </message>
    <message>
        <source>No event was lost.</source>
        <translation>Kein Ereignis ging verloren.</translation>
    </message>
    <message>
        <source>This recording may be incomplete.</source>
        <translation>Diese Aufzeichnung ist womöglich unvollständig.</translation>
    </message>
    <message>
        <source>At least one kernel runs.</source>
        <translation>Mindestens ein Kernel läuft.</translation>
    </message>
    <message>
        <source>A copy runs, and no kernel.</source>
        <translation>Eine Kopie läuft, aber kein Kernel.</translation>
    </message>
    <message>
        <source>Before the first work of a device and after the last: starting up, building, writing results.</source>
        <translation>Vor der ersten und nach der letzten Arbeit eines Geräts: Hochfahren, Bauen, Ergebnisse schreiben.</translation>
    </message>
    <message>
        <source>Between those, no device has work: the host computes, or has not launched the next yet.</source>
        <translation>Dazwischen hat kein Gerät Arbeit: Der Host rechnet oder hat das Nächste noch nicht gestartet.</translation>
    </message>
    <message>
        <source>Capture was paused.</source>
        <translation>Die Erfassung war pausiert.</translation>
    </message>
    <message>
        <source>Where the time went (estimated)</source>
        <translation>Wohin die Zeit ging (geschätzt)</translation>
    </message>
    <message>
        <source>No kernel starts in the selected range.</source>
        <translation>Im gewählten Bereich beginnt kein Kernel.</translation>
    </message>
    <message>
        <source>No kernel has been launched.</source>
        <translation>Es wurde kein Kernel gestartet.</translation>
    </message>
    <message>
        <source>This was not read to its end. Select a range to read again.</source>
        <translation>Dies wurde nicht zu Ende gelesen. Wählen Sie einen Bereich, um erneut zu lesen.</translation>
    </message>
    <message>
        <source>Top call paths</source>
        <translation>Längste Aufrufpfade</translation>
    </message>
    <message>
        <source>launches: %1</source>
        <translation>Starts: %1</translation>
    </message>
    <message>
        <source>copies: %1 (%2)</source>
        <translation>Kopien: %1 (%2)</translation>
    </message>
    <message>
        <source>A profile of call paths</source>
        <translation>Ein Profil von Aufrufpfaden</translation>
    </message>
    <message>
        <source>There is no range and no call.</source>
        <translation>Es gibt keinen Bereich und keinen Aufruf.</translation>
    </message>
    <message>
        <source>A profile has only totals.</source>
        <translation>Ein Profil hat nur Summen.</translation>
    </message>
</context>
<context>
    <name>warpline::ParameterRows</name>
    <message>
        <source>Parameters</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>not set</source>
        <translation>nicht gesetzt</translation>
    </message>
</context>
<context>
    <name>warpline::PredictionPane</name>
    <message>
        <source>Prediction</source>
        <translation>Vorhersage</translation>
    </message>
    <message>
        <source>Curve</source>
        <translation>Kurve</translation>
    </message>
    <message>
        <source>Reading a model</source>
        <translation>Modell wird gelesen</translation>
    </message>
    <message>
        <source>Predicting</source>
        <translation>Vorhersage läuft</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modell</translation>
    </message>
    <message>
        <source>Parts of the model</source>
        <translation>Teile des Modells</translation>
    </message>
    <message>
        <source>What to predict</source>
        <translation>Was vorhergesagt wird</translation>
    </message>
    <message>
        <source>This recording, with changes</source>
        <translation>Diese Aufzeichnung, mit Änderungen</translation>
    </message>
    <message>
        <source>A new model</source>
        <translation>Ein neues Modell</translation>
    </message>
    <message>
        <source>Open a model…</source>
        <translation>Modell öffnen…</translation>
    </message>
    <message>
        <source>Open a model</source>
        <translation>Modell öffnen</translation>
    </message>
    <message>
        <source>Models and C source (*.lua *.c)</source>
        <translation>Modelle und C-Quelltext (*.lua *.c)</translation>
    </message>
    <message>
        <source>Save the model…</source>
        <translation>Modell speichern…</translation>
    </message>
    <message>
        <source>Hardware…</source>
        <translation>Hardware…</translation>
    </message>
    <message>
        <source>Open a description of hardware</source>
        <translation>Beschreibung der Hardware öffnen</translation>
    </message>
    <message>
        <source>Hardware (*.toml)</source>
        <translation>Hardware (*.toml)</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>Zurücksetzen</translation>
    </message>
    <message>
        <source>Save the model</source>
        <translation>Modell speichern</translation>
    </message>
    <message>
        <source>Models (*.lua)</source>
        <translation>Modelle (*.lua)</translation>
    </message>
    <message>
        <source>Parameter %1</source>
        <translation>Parameter %1</translation>
    </message>
    <message>
        <source>Subtask %1</source>
        <translation>Teilaufgabe %1</translation>
    </message>
    <message>
        <source>Template %1</source>
        <translation>Vorlage %1</translation>
    </message>
    <message>
        <source>Predicted: %1, where the run took %2. A slider says how many times as fast.</source>
        <translation>Vorhergesagt: %1; der Lauf dauerte %2. Ein Regler gibt an, wievielmal so schnell.</translation>
    </message>
    <message>
        <source>Predicted: %1, with usual costs and not a real machine&apos;s.</source>
        <translation>Vorhergesagt: %1, mit üblichen Kosten statt denen einer echten Maschine.</translation>
    </message>
    <message>
        <source>Predicted: %1.</source>
        <translation>Vorhergesagt: %1.</translation>
    </message>
    <message>
        <source>Note: %1</source>
        <translation>Hinweis: %1</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>Funktion</translation>
    </message>
    <message>
        <source>Compiler flags</source>
        <translation>Compiler-Optionen</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Öffnen</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Give %1 a value.</source>
        <translation>Geben Sie %1 einen Wert.</translation>
    </message>
</context>
<context>
    <name>warpline::RecorderProcess</name>
    <message>
        <source>Cannot run %1: %2</source>
        <translation>%1 lässt sich nicht ausführen: %2</translation>
    </message>
</context>
<context>
    <name>warpline::RecordingView</name>
    <message>
        <source>The program ended with status %1. The Output pane has what it printed.</source>
        <translation>Das Programm endete mit Status %1. Die Ansicht „Ausgabe“ zeigt, was es ausgab.</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>Übersicht</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>Zeitleiste</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>Details</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Notizen</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>Starts</translation>
    </message>
    <message>
        <source>Transfers</source>
        <translation>Transfers</translation>
    </message>
    <message>
        <source>Buffers</source>
        <translation>Puffer</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>Aufrufe</translation>
    </message>
    <message>
        <source>Ranges</source>
        <translation>Bereiche</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>Geräte</translation>
    </message>
    <message>
        <source>Builds</source>
        <translation>Builds</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Versuche</translation>
    </message>
    <message>
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
    <message>
        <source>Durations</source>
        <translation>Dauern</translation>
    </message>
    <message>
        <source>Bandwidth</source>
        <translation>Bandbreite</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Quelltext</translation>
    </message>
    <message>
        <source>Kernel source</source>
        <translation>Kernel-Quelltext</translation>
    </message>
    <message>
        <source>Call stack</source>
        <translation>Aufrufstapel</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Ausgabe</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>Hinweise</translation>
    </message>
    <message>
        <source>Occupancy</source>
        <translation>Belegung</translation>
    </message>
    <message>
        <source>The program has not stopped yet. Kill ends it at once, and keeps its recording.</source>
        <translation>Das Programm hat noch nicht gestoppt. „Abschießen“ beendet es sofort und behält die Aufzeichnung.</translation>
    </message>
    <message>
        <source>Traceability</source>
        <translation>Rückverfolgung</translation>
    </message>
    <message>
        <source>Exporting</source>
        <translation>Export läuft</translation>
    </message>
    <message>
        <source>The export was cancelled, and is not written.</source>
        <translation>Der Export wurde abgebrochen und nicht geschrieben.</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleich</translation>
    </message>
    <message>
        <source>Call tree</source>
        <translation>Aufrufbaum</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>Nachrichten</translation>
    </message>
    <message>
        <source>Hotspots</source>
        <translation>Hotspots</translation>
    </message>
    <message>
        <source>Directives</source>
        <translation>Direktiven</translation>
    </message>
    <message>
        <source>While devices idle</source>
        <translation>Bei untätigen Geräten</translation>
    </message>
    <message>
        <source>Times</source>
        <translation>Zeiten</translation>
    </message>
    <message>
        <source>Waits</source>
        <translation>Wartezeiten</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>Kritischer Pfad</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>Kollektive</translation>
    </message>
    <message>
        <source>Matrix</source>
        <translation>Matrix</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Ränge</translation>
    </message>
    <message>
        <source>Call paths</source>
        <translation>Aufrufpfade</translation>
    </message>
    <message>
        <source>Trace size</source>
        <translation>Trace-Größe</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>Zähler</translation>
    </message>
    <message>
        <source>Tree</source>
        <translation>Baum</translation>
    </message>
    <message>
        <source>Patterns</source>
        <translation>Muster</translation>
    </message>
    <message>
        <source>Working sets</source>
        <translation>Arbeitsmengen</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>Threads</translation>
    </message>
    <message>
        <source>Sharing</source>
        <translation>Teilen</translation>
    </message>
    <message>
        <source>Probes</source>
        <translation>Sonden</translation>
    </message>
    <message>
        <source>Printed</source>
        <translation>Ausgaben</translation>
    </message>
    <message>
        <source>Left alone</source>
        <translation>Ausgelassen</translation>
    </message>
    <message>
        <source>Thread counts</source>
        <translation>Thread-Zahlen</translation>
    </message>
    <message>
        <source>Loops</source>
        <translation>Schleifen</translation>
    </message>
    <message>
        <source>Stalls</source>
        <translation>Wartegründe</translation>
    </message>
    <message>
        <source>Predict</source>
        <translation>Vorhersage</translation>
    </message>
</context>
<context>
    <name>warpline::ReportDialog</name>
    <message>
        <source>Writing the report</source>
        <translation>Bericht wird geschrieben</translation>
    </message>
    <message>
        <source>Include folders and the machines&apos; names</source>
        <translation>Ordner und Rechnernamen aufnehmen</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>Speichern…</translation>
    </message>
    <message>
        <source>Open it</source>
        <translation>Öffnen</translation>
    </message>
    <message>
        <source>Write a report</source>
        <translation>Bericht schreiben</translation>
    </message>
    <message>
        <source>HTML, one file</source>
        <translation>HTML, eine Datei</translation>
    </message>
    <message>
        <source>Markdown, for a pull request</source>
        <translation>Markdown, für einen Pull-Request</translation>
    </message>
    <message>
        <source>The whole run</source>
        <translation>Der ganze Lauf</translation>
    </message>
    <message>
        <source>Select a range on the timeline to report on it alone</source>
        <translation>Wählen Sie einen Bereich auf der Zeitleiste, um nur über ihn zu berichten</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>Titel</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>Format</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>Sections</source>
        <translation>Abschnitte</translation>
    </message>
    <message>
        <source>The report was not written.</source>
        <translation>Der Bericht wurde nicht geschrieben.</translation>
    </message>
    <message>
        <source>That is the open file. Choose another name.</source>
        <translation>Das ist die geöffnete Datei. Wählen Sie einen anderen Namen.</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>%1 geschrieben</translation>
    </message>
</context>
<context>
    <name>warpline::RooflinePane</name>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Reading counters</source>
        <translation>Zähler werden gelesen</translation>
    </message>
    <message>
        <source>%1 GFLOP/s at %2 FLOP/byte</source>
        <translation>%1 GFLOP/s bei %2 FLOP/Byte</translation>
    </message>
    <message>
        <source>At least %1 GFLOP/s at %2 FLOP/byte</source>
        <translation>Mindestens %1 GFLOP/s bei %2 FLOP/Byte</translation>
    </message>
    <message>
        <source>FLOP/byte</source>
        <translation>FLOP/Byte</translation>
    </message>
    <message>
        <source>GFLOP/s</source>
        <translation>GFLOP/s</translation>
    </message>
    <message>
        <source>single</source>
        <translation>einfach</translation>
    </message>
    <message>
        <source>double</source>
        <translation>doppelt</translation>
    </message>
    <message>
        <source>Measured: %1 GFLOP/s, %2</source>
        <translation>Gemessen: %1 GFLOP/s, %2</translation>
    </message>
    <message>
        <source>Listed: %1 GFLOP/s, %2</source>
        <translation>Laut Datenblatt: %1 GFLOP/s, %2</translation>
    </message>
    <message>
        <source>Device %1</source>
        <translation>Gerät %1</translation>
    </message>
</context>
<context>
    <name>warpline::SharingPane</name>
    <message>
        <source>Reading memory traces</source>
        <translation>Speicherspuren werden gelesen</translation>
    </message>
    <message>
        <source>Sharing matrix</source>
        <translation>Matrix des Teilens</translation>
    </message>
    <message>
        <source>Between</source>
        <translation>Zwischen</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>Threads</translation>
    </message>
    <message>
        <source>Sockets</source>
        <translation>Sockel</translation>
    </message>
    <message>
        <source>NUMA nodes</source>
        <translation>NUMA-Knoten</translation>
    </message>
    <message>
        <source>Kind of sharing</source>
        <translation>Art des Teilens</translation>
    </message>
    <message>
        <source>One stores, other loads</source>
        <translation>Einer schreibt, anderer liest</translation>
    </message>
    <message>
        <source>Both store</source>
        <translation>Beide schreiben</translation>
    </message>
    <message>
        <source>Both load</source>
        <translation>Beide lesen</translation>
    </message>
    <message>
        <source>One</source>
        <translation>Einer</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>Anderer</translation>
    </message>
    <message>
        <source>%1 and %2
Cache lines: %3, or %4</source>
        <translation>%1 und %2
Cache-Zeilen: %3, oder %4</translation>
    </message>
    <message>
        <source>No two threads were seen to share memory. Only --memory looks for that.</source>
        <translation>Es wurden keine zwei Threads gesehen, die Speicher teilen. Nur --memory sucht danach.</translation>
    </message>
    <message>
        <source>No two of these share memory in this way.</source>
        <translation>Keine zwei davon teilen auf diese Weise Speicher.</translation>
    </message>
    <message>
        <source>Another machine: lstopo&apos;s XML file, or package:2 numa:1 core:8 pu:2</source>
        <translation>Eine andere Maschine: XML-Datei von lstopo oder package:2 numa:1 core:8 pu:2</translation>
    </message>
</context>
<context>
    <name>warpline::SourcePane</name>
    <message>
        <source>Locate the file…</source>
        <translation>Datei suchen…</translation>
    </message>
    <message>
        <source>Open in editor</source>
        <translation>Im Editor öffnen</translation>
    </message>
    <message>
        <source>Adding up source lines</source>
        <translation>Quellzeilen werden summiert</translation>
    </message>
    <message>
        <source>Host source</source>
        <translation>Host-Quelltext</translation>
    </message>
    <message>
        <source>Kernel source</source>
        <translation>Kernel-Quelltext</translation>
    </message>
    <message>
        <source>This is %1, which may differ from what ran.</source>
        <translation>Dies ist %1; die Datei kann von der ausgeführten abweichen.</translation>
    </message>
    <message>
        <source>%1 cannot be read.</source>
        <translation>%1 ist nicht lesbar.</translation>
    </message>
    <message>
        <source>Add a note to this line…</source>
        <translation>Notiz zu dieser Zeile hinzufügen…</translation>
    </message>
    <message>
        <source>Where is %1 on this machine?</source>
        <translation>Wo liegt %1 auf diesem Rechner?</translation>
    </message>
</context>
<context>
    <name>warpline::SourceSettingsDialog</name>
    <message>
        <source>Editor and source folders</source>
        <translation>Editor und Quellordner</translation>
    </message>
    <message>
        <source>The editor&apos;s command</source>
        <translation>Befehl des Editors</translation>
    </message>
    <message>
        <source>Folders that have moved</source>
        <translation>Verschobene Ordner</translation>
    </message>
    <message>
        <source>As recorded</source>
        <translation>Wie aufgezeichnet</translation>
    </message>
    <message>
        <source>On this machine</source>
        <translation>Auf diesem Rechner</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>Add a folder</source>
        <translation>Ordner hinzufügen</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>{file} and {line} are filled in. Quote as in a shell.</source>
        <translation>{file} und {line} werden eingesetzt. Anführungszeichen wie in einer Shell.</translation>
    </message>
</context>
<context>
    <name>warpline::SqlPane</name>
    <message>
        <source>Running the query</source>
        <translation>Abfrage läuft</translation>
    </message>
    <message>
        <source>The query&apos;s result</source>
        <translation>Ergebnis der Abfrage</translation>
    </message>
    <message>
        <source>SQL query</source>
        <translation>SQL-Abfrage</translation>
    </message>
    <message>
        <source>Write a SELECT and press Ctrl+Enter. :from_ns and :to_ns are the ends of the selected range.</source>
        <translation>Schreiben Sie ein SELECT und drücken Sie Strg+Eingabe. :from_ns und :to_ns sind die Enden des gewählten Bereichs.</translation>
    </message>
    <message>
        <source>The query was cancelled.</source>
        <translation>Die Abfrage wurde abgebrochen.</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Ausführen</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Views</source>
        <translation>Sichten</translation>
    </message>
    <message>
        <source>Copy the selected rows</source>
        <translation>Gewählte Zeilen kopieren</translation>
    </message>
    <message>
        <source>Export as CSV…</source>
        <translation>Als CSV exportieren…</translation>
    </message>
    <message>
        <source>The query gave no rows.</source>
        <translation>Die Abfrage ergab keine Zeilen.</translation>
    </message>
    <message>
        <source>Only the first %1 rows. Narrow the query, or use sqlite3.</source>
        <translation>Nur die ersten %1 Zeilen. Grenzen Sie die Abfrage ein, oder nehmen Sie sqlite3.</translation>
    </message>
    <message>
        <source>Rows: %1, in %2</source>
        <translation>Zeilen: %1, in %2</translation>
    </message>
</context>
<context>
    <name>warpline::StackPane</name>
    <message>
        <source>Call stack</source>
        <translation>Aufrufstapel</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>Funktion</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>Modul</translation>
    </message>
    <message>
        <source>Select a kernel, a transfer or a call that was recorded with call stacks on.</source>
        <translation>Wählen Sie einen Kernel, Transfer oder Aufruf, der mit Aufrufstapeln aufgezeichnet wurde.</translation>
    </message>
    <message>
        <source>(unknown)</source>
        <translation>(unbekannt)</translation>
    </message>
    <message>
        <source>%1 (inlined)</source>
        <translation>%1 (inline)</translation>
    </message>
</context>
<context>
    <name>warpline::TabHandles</name>
    <message>
        <source>Float this pane</source>
        <translation>Diese Ansicht lösen</translation>
    </message>
    <message>
        <source>Close this pane</source>
        <translation>Diese Ansicht schließen</translation>
    </message>
</context>
<context>
    <name>warpline::TablePane</name>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
    <message>
        <source>Reading the table %1</source>
        <translation>Tabelle %1 wird gelesen</translation>
    </message>
    <message>
        <source>This table was not read to its end.</source>
        <translation>Diese Tabelle wurde nicht zu Ende gelesen.</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>Filtern</translation>
    </message>
    <message>
        <source>Read it again</source>
        <translation>Erneut lesen</translation>
    </message>
    <message>
        <source>Copy the selected rows</source>
        <translation>Gewählte Zeilen kopieren</translation>
    </message>
    <message>
        <source>Export as CSV…</source>
        <translation>Als CSV exportieren…</translation>
    </message>
    <message>
        <source>By direction and line</source>
        <translation>Nach Richtung und Zeile</translation>
    </message>
    <message>
        <source>By place and line</source>
        <translation>Nach Ort und Zeile</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>Nach Name</translation>
    </message>
    <message>
        <source>By line</source>
        <translation>Nach Zeile</translation>
    </message>
    <message>
        <source>By device</source>
        <translation>Nach Gerät</translation>
    </message>
    <message>
        <source>Not grouped</source>
        <translation>Ungruppiert</translation>
    </message>
    <message>
        <source>Grouping</source>
        <translation>Gruppierung</translation>
    </message>
    <message>
        <source>No row has this text. Clear the filter.</source>
        <translation>Keine Zeile enthält diesen Text. Leeren Sie den Filter.</translation>
    </message>
    <message>
        <source>Nothing in the selected range. Esc on the timeline clears the range.</source>
        <translation>Nichts im gewählten Bereich. Esc auf der Zeitleiste hebt den Bereich auf.</translation>
    </message>
    <message>
        <source>The first %1 rows; scroll for more.</source>
        <translation>Die ersten %1 Zeilen; Blättern lädt mehr.</translation>
    </message>
    <message>
        <source>The first %1 rows. Select a range, or export them all.</source>
        <translation>Die ersten %1 Zeilen. Wählen Sie einen Bereich, oder exportieren Sie alle.</translation>
    </message>
    <message>
        <source>Only these %1 rows are sorted.</source>
        <translation>Nur diese %1 Zeilen sind sortiert.</translation>
    </message>
    <message>
        <source>No event has this text in its name. Clear the filter.</source>
        <translation>Kein Ereignis hat diesen Text im Namen. Leeren Sie den Filter.</translation>
    </message>
</context>
<context>
    <name>warpline::TableView</name>
    <message>
        <source>Copy</source>
        <translation>Kopieren</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>Alles auswählen</translation>
    </message>
    <message>
        <source>Export as CSV…</source>
        <translation>Als CSV exportieren…</translation>
    </message>
    <message>
        <source>Sort by</source>
        <translation>Sortieren nach</translation>
    </message>
</context>
<context>
    <name>warpline::TimelineContent</name>
    <message>
        <source>Reading the timeline</source>
        <translation>Zeitleiste wird gelesen</translation>
    </message>
    <message>
        <source>Adding up device memory</source>
        <translation>Gerätespeicher wird summiert</translation>
    </message>
    <message>
        <source>Following buffers</source>
        <translation>Puffer werden verfolgt</translation>
    </message>
</context>
<context>
    <name>warpline::TimelinePane</name>
    <message>
        <source>Find events</source>
        <translation>Ereignisse suchen</translation>
    </message>
    <message>
        <source>Searching</source>
        <translation>Suche läuft</translation>
    </message>
    <message>
        <source>Filter lanes</source>
        <translation>Spuren filtern</translation>
    </message>
    <message>
        <source>Previous match (Shift+F3)</source>
        <translation>Voriger Treffer (Umschalt+F3)</translation>
    </message>
    <message>
        <source>Next match (F3)</source>
        <translation>Nächster Treffer (F3)</translation>
    </message>
    <message>
        <source>Zoom in (W, or the wheel)</source>
        <translation>Vergrößern (W oder Mausrad)</translation>
    </message>
    <message>
        <source>Zoom out (S, or the wheel)</source>
        <translation>Verkleinern (S oder Mausrad)</translation>
    </message>
    <message>
        <source>Show the whole run (Home)</source>
        <translation>Ganzen Lauf zeigen (Pos1)</translation>
    </message>
    <message>
        <source>%1 found</source>
        <translation>%1 gefunden</translation>
    </message>
</context>
<context>
    <name>warpline::TimelineView</name>
    <message>
        <source>Select this event&apos;s time</source>
        <translation>Zeit dieses Ereignisses wählen</translation>
    </message>
    <message>
        <source>Add a note to this event…</source>
        <translation>Notiz zu diesem Ereignis hinzufügen…</translation>
    </message>
    <message>
        <source>Zoom to the range</source>
        <translation>Auf den Bereich zoomen</translation>
    </message>
    <message>
        <source>Add a note to the range…</source>
        <translation>Notiz zum Bereich hinzufügen…</translation>
    </message>
    <message>
        <source>Clear the range</source>
        <translation>Bereich aufheben</translation>
    </message>
    <message>
        <source>Add a bookmark here</source>
        <translation>Hier ein Lesezeichen setzen</translation>
    </message>
    <message>
        <source>Unpin this track</source>
        <translation>Diese Spur lösen</translation>
    </message>
    <message>
        <source>Pin this track</source>
        <translation>Diese Spur anheften</translation>
    </message>
    <message>
        <source>Fold all</source>
        <translation>Alle einklappen</translation>
    </message>
    <message>
        <source>Unfold all</source>
        <translation>Alle ausklappen</translation>
    </message>
    <message>
        <source>Drag here to select a range of time. The tables then keep to it.</source>
        <translation>Ziehen Sie hier, um einen Zeitbereich zu wählen. Die Tabellen beschränken sich dann darauf.</translation>
    </message>
    <message>
        <source>Kernels run for up to %1 of the time here</source>
        <translation>Kernel laufen hier bis zu %1 der Zeit</translation>
    </message>
    <message>
        <source>Kernels run for %1 of the time here</source>
        <translation>Kernel laufen hier %1 der Zeit</translation>
    </message>
    <message>
        <source>Up to %1 allocated</source>
        <translation>Bis zu %1 belegt</translation>
    </message>
    <message>
        <source>%1 allocated</source>
        <translation>%1 belegt</translation>
    </message>
    <message>
        <source>%1 events, %2 in all. The longest:</source>
        <translation>%1 Ereignisse, zusammen %2. Das längste:</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>Zeitleiste</translation>
    </message>
    <message>
        <source>Bookmark %1</source>
        <translation>Lesezeichen %1</translation>
    </message>
    <message>
        <source>Waiting for the program&apos;s first OpenCL or CUDA call…</source>
        <translation>Warten auf den ersten OpenCL- oder CUDA-Aufruf des Programms…</translation>
    </message>
    <message>
        <source>This recording has no events. The Overview says why, and Record makes another.</source>
        <translation>Diese Aufzeichnung hat keine Ereignisse. Die Übersicht nennt den Grund, und „Aufzeichnen“ erstellt eine neue.</translation>
    </message>
    <message>
        <source>No lane has these words. Clear the filter.</source>
        <translation>Keine Spur enthält diese Wörter. Leeren Sie den Filter.</translation>
    </message>
</context>
<context>
    <name>warpline::TraceabilityPane</name>
    <message>
        <source>Tracing the design</source>
        <translation>Der Entwurf wird verfolgt</translation>
    </message>
    <message>
        <source>How the design is shown</source>
        <translation>Darstellung des Entwurfs</translation>
    </message>
    <message>
        <source>Diagram</source>
        <translation>Diagramm</translation>
    </message>
    <message>
        <source>Tree</source>
        <translation>Baum</translation>
    </message>
    <message>
        <source>Go out of this element</source>
        <translation>Dieses Element verlassen</translation>
    </message>
    <message>
        <source>Change the model</source>
        <translation>Modell ändern</translation>
    </message>
    <message>
        <source>Undo the change…</source>
        <translation>Änderung zurücknehmen…</translation>
    </message>
    <message>
        <source>Times before and after the change %1</source>
        <translation>Zeiten vor und nach der Änderung %1</translation>
    </message>
    <message>
        <source>No kernel or host task ran here, so there is no time to show.</source>
        <translation>Hier lief kein Kernel und keine Host-Aufgabe, daher gibt es keine Zeit zu zeigen.</translation>
    </message>
    <message>
        <source>From the trace map</source>
        <translation>Aus der Trace-Map</translation>
    </message>
    <message>
        <source>From the PyTorch modules</source>
        <translation>Aus den PyTorch-Modulen</translation>
    </message>
    <message>
        <source>From the program&apos;s ranges</source>
        <translation>Aus den Bereichen des Programms</translation>
    </message>
    <message>
        <source>From the program&apos;s code</source>
        <translation>Aus dem Code des Programms</translation>
    </message>
    <message>
        <source>Apply: %1</source>
        <translation>Anwenden: %1</translation>
    </message>
    <message>
        <source>Move %1 to %2…</source>
        <translation>%1 nach %2 verlegen…</translation>
    </message>
    <message>
        <source>Give %1 blocks of</source>
        <translation>Blockgröße für %1</translation>
    </message>
    <message>
        <source>Choose a task or an allocation first</source>
        <translation>Wählen Sie zuerst eine Aufgabe oder eine Zuordnung</translation>
    </message>
</context>
<context>
    <name>warpline::TroubleBanner</name>
    <message>
        <source>Saving a copy</source>
        <translation>Kopie wird gespeichert</translation>
    </message>
    <message>
        <source>Save a copy…</source>
        <translation>Kopie speichern…</translation>
    </message>
    <message>
        <source>Hide this message</source>
        <translation>Diese Meldung ausblenden</translation>
    </message>
    <message>
        <source>Your notes are not saved: %1. A copy of the recording keeps them.</source>
        <translation>Ihre Notizen sind nicht gespeichert: %1. Eine Kopie der Aufzeichnung bewahrt sie.</translation>
    </message>
    <message>
        <source>The file was deleted, moved or replaced. The recording stays whole here until you close it.</source>
        <translation>Die Datei wurde gelöscht, verschoben oder ersetzt. Die Aufzeichnung bleibt hier vollständig, bis Sie sie schließen.</translation>
    </message>
    <message>
        <source>The Overview lists more warnings.</source>
        <translation>Die Übersicht nennt weitere Warnungen.</translation>
    </message>
    <message>
        <source>Save a copy</source>
        <translation>Kopie speichern</translation>
    </message>
    <message>
        <source>Recordings (*.warpline)</source>
        <translation>Aufzeichnungen (*.warpline)</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>%1 lässt sich nicht schreiben: %2</translation>
    </message>
    <message>
        <source>The copy was cancelled, and is not written.</source>
        <translation>Die Kopie wurde abgebrochen und ist nicht geschrieben.</translation>
    </message>
</context>
<context>
    <name>warpline::WelcomePage</name>
    <message>
        <source>Recent recordings</source>
        <translation>Letzte Aufzeichnungen</translation>
    </message>
    <message>
        <source>Launch configurations</source>
        <translation>Startkonfigurationen</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>Beispiele</translation>
    </message>
    <message>
        <source>Run an OpenCL or CUDA program as it is, and see each kernel and transfer with the line that made it.</source>
        <translation>Führen Sie ein OpenCL- oder CUDA-Programm unverändert aus und sehen Sie jeden Kernel und Transfer mit seiner Quellzeile.</translation>
    </message>
    <message>
        <source>Record a program…</source>
        <translation>Programm aufzeichnen…</translation>
    </message>
    <message>
        <source>Open a recording…</source>
        <translation>Aufzeichnung öffnen…</translation>
    </message>
    <message>
        <source>Occupancy calculator</source>
        <translation>Belegungsrechner</translation>
    </message>
    <message>
        <source>Or drop a recording or a program on this window.</source>
        <translation>Oder ziehen Sie eine Aufzeichnung oder ein Programm in dieses Fenster.</translation>
    </message>
    <message>
        <source>The recordings that you make or open are listed here.</source>
        <translation>Hier stehen die Aufzeichnungen, die Sie erstellen oder öffnen.</translation>
    </message>
    <message>
        <source>Give a launch a name in the Record dialog, and it is kept here.</source>
        <translation>Geben Sie einem Start im Dialog „Aufzeichnen“ einen Namen, dann steht er hier.</translation>
    </message>
    <message>
        <source>One kernel, launched with a poor block size</source>
        <translation>Ein Kernel, mit schlechter Blockgröße gestartet</translation>
    </message>
    <message>
        <source>A solver with four kernels and copies between them</source>
        <translation>Ein Löser mit vier Kerneln und Kopien dazwischen</translation>
    </message>
    <message>
        <source>Conjugate gradient in OpenCL</source>
        <translation>Konjugierte Gradienten in OpenCL</translation>
    </message>
    <message>
        <source>DAXPY in OpenCL</source>
        <translation>DAXPY in OpenCL</translation>
    </message>
    <message>
        <source>Conjugate gradient in CUDA</source>
        <translation>Konjugierte Gradienten in CUDA</translation>
    </message>
    <message>
        <source>DAXPY in CUDA</source>
        <translation>DAXPY in CUDA</translation>
    </message>
    <message>
        <source>No example was found beside the program. scripts/build builds them.</source>
        <translation>Neben dem Programm wurde kein Beispiel gefunden. scripts/build baut sie.</translation>
    </message>
    <message>
        <source>Performance model</source>
        <translation>Leistungsmodell</translation>
    </message>
</context>
</TS>
