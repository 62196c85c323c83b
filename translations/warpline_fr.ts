<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="fr" sourcelanguage="en">
<context>
    <name>Advice</name>
    <message>
        <source>This is the advice for {0}. Its gains are shares of the times that were recorded.</source>
        <comment>note.as-device</comment>
        <translation>Voici les conseils pour {0}. Leurs gains sont des parts des temps enregistrés.</translation>
    </message>
    <message>
        <source>Occupancy does not apply to a CPU, so no block size is predicted there. Tuning measures one.</source>
        <comment>note.cpu</comment>
        <translation>L’occupation ne s’applique pas à un CPU&#xa0;: aucune taille de bloc n’y est prédite. Le réglage en mesure une.</translation>
    </message>
    <message>
        <source>No device file describes {0}, so no block size is predicted there.</source>
        <comment>note.unknown-device</comment>
        <translation>Aucun fichier de périphérique ne décrit {0}&#xa0;: aucune taille de bloc n’y est prédite.</translation>
    </message>
    <message>
        <source>The driver reported no registers for {0}, so they are taken not to limit.</source>
        <comment>note.registers</comment>
        <translation>Le pilote n’a indiqué aucun registre pour {0}&#xa0;; ils sont donc supposés non limitants.</translation>
    </message>
    <message>
        <source>Only the first {0} of the run were read for copies and waits, and the first {1} launches for block sizes.</source>
        <comment>note.cut</comment>
        <translation>Seul le début de l’exécution ({0}) a été lu pour les copies et les attentes, et les {1} premiers lancements pour les tailles de bloc.</translation>
    </message>
    <message>
        <source>Lets the launch run.</source>
        <comment>gain.failure</comment>
        <translation>Permet au lancement de s’exécuter.</translation>
    </message>
    <message>
        <source>The gain is unknown.</source>
        <comment>gain.unknown</comment>
        <translation>Le gain est inconnu.</translation>
    </message>
    <message>
        <source>Saves up to {0} in the part of the run that was read.</source>
        <comment>gain.part-at-most</comment>
        <translation>Fait gagner jusqu’à {0} sur la partie lue de l’exécution.</translation>
    </message>
    <message>
        <source>Saves about {0} in the part of the run that was read.</source>
        <comment>gain.part</comment>
        <translation>Fait gagner environ {0} sur la partie lue de l’exécution.</translation>
    </message>
    <message>
        <source>Saves up to {0}, {1} of the run.</source>
        <comment>gain.at-most</comment>
        <translation>Fait gagner jusqu’à {0}, soit {1} de l’exécution.</translation>
    </message>
    <message>
        <source>Saves {0}, {1} of the run.</source>
        <comment>gain.measured</comment>
        <translation>Fait gagner {0}, soit {1} de l’exécution.</translation>
    </message>
    <message>
        <source>Saves about {0}, {1} of the run.</source>
        <comment>gain.predicted</comment>
        <translation>Fait gagner environ {0}, soit {1} de l’exécution.</translation>
    </message>
    <message>
        <source>Launches that could not run: {0}.</source>
        <comment>launch.failed</comment>
        <translation>Lancements qui n’ont pas pu s’exécuter&#xa0;: {0}.</translation>
    </message>
    <message>
        <source>The launch would fail on {0}.</source>
        <comment>launch.would-fail</comment>
        <translation>Le lancement échouerait sur {0}.</translation>
    </message>
    <message>
        <source>The driver ran it all the same, with undefined results.</source>
        <comment>launch.over-limit</comment>
        <translation>Le pilote l’a tout de même exécuté, avec des résultats indéfinis.</translation>
    </message>
    <message>
        <source>Blocks an SM would go from {0} to {1}, and occupancy from {2} to {3}.</source>
        <comment>occupancy.cut</comment>
        <translation>Les blocs par SM passeraient de {0} à {1}, et l’occupation de {2} à {3}.</translation>
    </message>
    <message>
        <source>Round the index space up to {0}, which needs a bounds check.</source>
        <comment>block-size.round</comment>
        <translation>Arrondissez l’espace d’indices à {0}, ce qui demande un test de bornes.</translation>
    </message>
    <message>
        <source>Use blocks of {0} in {1}.</source>
        <comment>block-size.use</comment>
        <translation>Utilisez des blocs de {0} dans {1}.</translation>
    </message>
    <message>
        <source>Block and grid go from {{0}, {1}} to {{2}, {3}}.</source>
        <comment>block-size.grid</comment>
        <translation>Le bloc et la grille passent de {{0}&#xa0;; {1}} à {{2}&#xa0;; {3}}.</translation>
    </message>
    <message>
        <source>That makes a grid of {0}; the driver chooses now.</source>
        <comment>block-size.own-grid</comment>
        <translation>Cela donne une grille de {0}&#xa0;; pour l’instant, le pilote choisit.</translation>
    </message>
    <message>
        <source>This kernel works with its block, so check the program&apos;s results afterwards.</source>
        <comment>block-size.check</comment>
        <translation>Ce noyau se sert de son bloc&#xa0;: vérifiez ensuite les résultats du programme.</translation>
    </message>
    <message>
        <source>This kernel may be written for its block size: change its code and shared memory to match, or verify first.</source>
        <comment>block-size.depends</comment>
        <translation>Ce noyau est peut-être écrit pour sa taille de bloc&#xa0;: adaptez son code et sa mémoire partagée, ou vérifiez d’abord.</translation>
    </message>
    <message>
        <source>Ask for {0} bytes of shared memory in place of {1}.</source>
        <comment>block-size.shared</comment>
        <translation>Demandez {0} octets de mémoire partagée au lieu de {1}.</translation>
    </message>
    <message>
        <source>A launch took {0} ({1} to {2}) against {3} ({4} to {5}), with the same output: medians and quartiles of {6} runs.</source>
        <comment>block-size.measured</comment>
        <translation>Un lancement a pris {0} ({1} à {2}) contre {3} ({4} à {5}), avec la même sortie&#xa0;: médianes et quartiles de {6} exécutions.</translation>
    </message>
    <message>
        <source>Issuing {0} blocks takes longer than their work.</source>
        <comment>block-size.issue</comment>
        <translation>Distribuer {0} blocs prend plus de temps que leur travail.</translation>
    </message>
    <message>
        <source>A block fills {0} of a warp&apos;s {1} lanes.</source>
        <comment>block-size.lanes</comment>
        <translation>Un bloc remplit {0} des {1} voies d’un warp.</translation>
    </message>
    <message>
        <source>The grid uses {0} of {1} SMs.</source>
        <comment>block-size.sms</comment>
        <translation>La grille utilise {0} SM sur {1}.</translation>
    </message>
    <message>
        <source>A warp&apos;s accesses touch an estimated {0} cache lines each, and would touch {1}.</source>
        <comment>block-size.lines</comment>
        <translation>Chaque accès d’un warp touche environ {0} lignes de cache, et en toucherait {1}.</translation>
    </message>
    <message>
        <source>Occupancy goes from {0} to {1}.</source>
        <comment>block-size.occupancy</comment>
        <translation>L’occupation passe de {0} à {1}.</translation>
    </message>
    <message>
        <source>The blocks would spread more evenly over the SMs.</source>
        <comment>block-size.waves</comment>
        <translation>Les blocs se répartiraient plus également entre les SM.</translation>
    </message>
    <message>
        <source>A block has {0} threads, and {1} allows {2}.</source>
        <comment>block-size.limit</comment>
        <translation>Un bloc a {0} threads, et {1} en permet {2}.</translation>
    </message>
    <message>
        <source>Blocks of {0} do not divide {1} items, and the launch failed.</source>
        <comment>block-size.undivided</comment>
        <translation>Des blocs de {0} ne divisent pas {1} éléments, et le lancement a échoué.</translation>
    </message>
    <message>
        <source>Keep the device busy before this call.</source>
        <comment>idle-device.feed</comment>
        <translation>Gardez le périphérique occupé avant cet appel.</translation>
    </message>
    <message>
        <source>Launch first and do the host&apos;s work while the kernel runs, or shorten that work.</source>
        <comment>idle-device.how</comment>
        <translation>Lancez d’abord et faites le travail de l’hôte pendant que le noyau tourne, ou raccourcissez ce travail.</translation>
    </message>
    <message>
        <source>Gaps in which device {0} waited for the host: {1}, of {2} in all. It was busy for {3}.</source>
        <comment>idle-device.gaps</comment>
        <translation>Creux où le périphérique {0} a attendu l’hôte&#xa0;: {1}, pour {2} au total. Il a été occupé pendant {3}.</translation>
    </message>
    <message>
        <source>Launch fewer and longer kernels than {0}.</source>
        <comment>launch-bound.fuse</comment>
        <translation>Lancez des noyaux moins nombreux et plus longs que {0}.</translation>
    </message>
    <message>
        <source>Fuse them, move their loop into the kernel, or batch their data.</source>
        <comment>launch-bound.opencl</comment>
        <translation>Fusionnez-les, déplacez leur boucle dans le noyau ou regroupez leurs données.</translation>
    </message>
    <message>
        <source>Fuse them, batch their data, or capture their loop in a CUDA graph.</source>
        <comment>launch-bound.cuda</comment>
        <translation>Fusionnez-les, regroupez leurs données ou capturez leur boucle dans un graphe CUDA.</translation>
    </message>
    <message>
        <source>{0} short launches run for {1} on average, and the device idles for {2} before each.</source>
        <comment>launch-bound.gaps</comment>
        <translation>{0} lancements courts durent {1} en moyenne, et le périphérique reste inactif {2} avant chacun.</translation>
    </message>
    <message>
        <source>Drop this wait.</source>
        <comment>needless-sync.drop</comment>
        <translation>Supprimez cette attente.</translation>
    </message>
    <message>
        <source>The stream keeps its order anyway. To time kernels, use events.</source>
        <comment>needless-sync.how</comment>
        <translation>Le flux garde son ordre de toute façon. Pour chronométrer des noyaux, utilisez des événements.</translation>
    </message>
    <message>
        <source>Waits after which the host took no result and launched on the same stream: {0}. The device idles after each.</source>
        <comment>needless-sync.count</comment>
        <translation>Attentes après lesquelles l’hôte n’a pris aucun résultat et a lancé sur le même flux&#xa0;: {0}. Le périphérique reste inactif après chacune.</translation>
    </message>
    <message>
        <source>Keep it if the host then reads a CL_MEM_USE_HOST_PTR array in place.</source>
        <comment>needless-sync.in-place</comment>
        <translation>Gardez-la si l’hôte lit ensuite sur place un tableau CL_MEM_USE_HOST_PTR.</translation>
    </message>
    <message>
        <source>Pin the host memory of this copy.</source>
        <comment>pageable-transfer.pin</comment>
        <translation>Verrouillez la mémoire hôte de cette copie.</translation>
    </message>
    <message>
        <source>Allocate it once with cudaMallocHost, or map a CL_MEM_ALLOC_HOST_PTR buffer.</source>
        <comment>pageable-transfer.how</comment>
        <translation>Allouez-la une fois avec cudaMallocHost, ou mappez un tampon CL_MEM_ALLOC_HOST_PTR.</translation>
    </message>
    <message>
        <source>Copies through pageable memory: {0}, with {1}, at {2}/s. Pinned memory would reach about {3}/s.</source>
        <comment>pageable-transfer.rate</comment>
        <translation>Copies par la mémoire paginable&#xa0;: {0}, pour {1}, à {2}/s. La mémoire verrouillée atteindrait environ {3}/s.</translation>
    </message>
    <message>
        <source>Run {0} on the host.</source>
        <comment>placement.host</comment>
        <translation>Exécutez {0} sur l’hôte.</translation>
    </message>
    <message>
        <source>Or keep its data on the device for more work between the copies.</source>
        <comment>placement.keep</comment>
        <translation>Ou gardez ses données sur le périphérique pour plus de travail entre les copies.</translation>
    </message>
    <message>
        <source>Its copies take {0} and the kernel {1}. On all of the host&apos;s cores it would take an estimated {2}.</source>
        <comment>placement.copies</comment>
        <translation>Ses copies prennent {0} et le noyau {1}. Sur tous les cœurs de l’hôte, il prendrait environ {2}.</translation>
    </message>
    <message>
        <source>Run {0} on {1}.</source>
        <comment>placement.device</comment>
        <translation>Exécutez {0} sur {1}.</translation>
    </message>
    <message>
        <source>There a launch took {0} ({1} to {2}) and its copies {3}, against {4} ({5} to {6}) and {7}, with the same output.</source>
        <comment>placement.measured</comment>
        <translation>Là, un lancement a pris {0} ({1} à {2}) et ses copies {3}, contre {4} ({5} à {6}) et {7}, avec la même sortie.</translation>
    </message>
    <message>
        <source>Move the host&apos;s step after this download into a kernel.</source>
        <comment>placement.host-step</comment>
        <translation>Déplacez dans un noyau l’étape de l’hôte qui suit ce rapatriement.</translation>
    </message>
    <message>
        <source>Times that data came to the host and went back, with no kernel on it between: {0}. The copies take {1}.</source>
        <comment>placement.round-trips</comment>
        <translation>Allers-retours des données par l’hôte, sans noyau entre-temps&#xa0;: {0}. Les copies prennent {1}.</translation>
    </message>
    <message>
        <source>Give device {0} {1} of the work, not {2}.</source>
        <comment>placement.balance</comment>
        <translation>Donnez au périphérique {0} {1} du travail, et non {2}.</translation>
    </message>
    <message>
        <source>Its kernels take {0}, and those of the least busy device {1}.</source>
        <comment>placement.uneven</comment>
        <translation>Ses noyaux prennent {0}, et ceux du périphérique le moins occupé {1}.</translation>
    </message>
    <message>
        <source>Drop this upload.</source>
        <comment>redundant-transfer.drop</comment>
        <translation>Supprimez cet envoi.</translation>
    </message>
    <message>
        <source>Uploads that nothing read before they were overwritten or the program ended: {0}, with {1}.</source>
        <comment>redundant-transfer.unused</comment>
        <translation>Envois que rien n’a lus avant leur écrasement ou la fin du programme&#xa0;: {0}, pour {1}.</translation>
    </message>
    <message>
        <source>Upload this data once.</source>
        <comment>redundant-transfer.upload-once</comment>
        <translation>N’envoyez ces données qu’une fois.</translation>
    </message>
    <message>
        <source>Keep its buffer and move the copy out of the loop, or skip it while the data is the same.</source>
        <comment>redundant-transfer.hoist</comment>
        <translation>Gardez leur tampon et sortez la copie de la boucle, ou sautez-la tant que les données ne changent pas.</translation>
    </message>
    <message>
        <source>Uploads of what the device already had: {0}, with {1}.</source>
        <comment>redundant-transfer.same-upload</comment>
        <translation>Envois de ce que le périphérique avait déjà&#xa0;: {0}, pour {1}.</translation>
    </message>
    <message>
        <source>Download this data only when it has changed.</source>
        <comment>redundant-transfer.download-once</comment>
        <translation>Ne rapatriez ces données que si elles ont changé.</translation>
    </message>
    <message>
        <source>Keep the host&apos;s earlier copy in its place.</source>
        <comment>redundant-transfer.keep</comment>
        <translation>Gardez plutôt la copie précédente de l’hôte.</translation>
    </message>
    <message>
        <source>Downloads of what nothing had written since the host last had it: {0}, with {1}.</source>
        <comment>redundant-transfer.same-download</comment>
        <translation>Rapatriements de ce que rien n’avait modifié depuis que l’hôte l’avait reçu&#xa0;: {0}, pour {1}.</translation>
    </message>
    <message>
        <source>Hold {1} to {0} registers a thread.</source>
        <comment>registers.cut</comment>
        <translation>Limitez {1} à {0} registres par thread.</translation>
    </message>
    <message>
        <source>Use __launch_bounds__({0}, {1}), or -cl-nv-maxrregcount={2} in OpenCL, and check that little spills.</source>
        <comment>registers.how</comment>
        <translation>Utilisez __launch_bounds__({0}, {1}), ou -cl-nv-maxrregcount={2} en OpenCL, et vérifiez qu’il y a peu de débordement.</translation>
    </message>
    <message>
        <source>{0} threads of {1} registers are more than {2} gives a block.</source>
        <comment>registers.limit</comment>
        <translation>{0} threads de {1} registres dépassent ce que {2} accorde à un bloc.</translation>
    </message>
    <message>
        <source>Its {0} registers are what limits occupancy.</source>
        <comment>registers.limiter</comment>
        <translation>Ce sont ses {0} registres qui limitent l’occupation.</translation>
    </message>
    <message>
        <source>Cut the shared memory of {1} to {0} bytes a block.</source>
        <comment>shared-memory.cut</comment>
        <translation>Réduisez la mémoire partagée de {1} à {0} octets par bloc.</translation>
    </message>
    <message>
        <source>Or opt in to more, with cudaFuncSetAttribute and cudaFuncAttributeMaxDynamicSharedMemorySize.</source>
        <comment>shared-memory.opt-in</comment>
        <translation>Ou demandez-en davantage avec cudaFuncSetAttribute et cudaFuncAttributeMaxDynamicSharedMemorySize.</translation>
    </message>
    <message>
        <source>It asks for {0} bytes, and {1} allows {2}.</source>
        <comment>shared-memory.limit</comment>
        <translation>Il demande {0} octets, et {1} en permet {2}.</translation>
    </message>
    <message>
        <source>Use smaller tiles, or let more threads share them.</source>
        <comment>shared-memory.how</comment>
        <translation>Utilisez des tuiles plus petites, ou faites-les partager par plus de threads.</translation>
    </message>
    <message>
        <source>Its {0} bytes are what limits occupancy.</source>
        <comment>shared-memory.limiter</comment>
        <translation>Ce sont ses {0} octets qui limitent l’occupation.</translation>
    </message>
    <message>
        <source>Give {1} at least {0} blocks.</source>
        <comment>small-grid.grow</comment>
        <translation>Donnez à {1} au moins {0} blocs.</translation>
    </message>
    <message>
        <source>Split its loops over more threads, or batch several launches into one.</source>
        <comment>small-grid.how</comment>
        <translation>Répartissez ses boucles sur plus de threads, ou regroupez plusieurs lancements en un seul.</translation>
    </message>
    <message>
        <source>Its grid of {0} leaves {1} of the device&apos;s {2} compute units idle.</source>
        <comment>small-grid.idle</comment>
        <translation>Sa grille de {0} laisse inactives {1} des {2} unités de calcul du périphérique.</translation>
    </message>
    <message>
        <source>Events are missing from a part of the run, so needless copies, waits and idle time were not looked for.</source>
        <comment>note.holes</comment>
        <translation>Des événements manquent dans une partie de l’exécution&#xa0;: les copies, attentes et temps morts inutiles n’ont pas été recherchés.</translation>
    </message>
    <message>
        <source>The trace map is older than its model, so the elements may be out of date.</source>
        <comment>note.stale-map</comment>
        <translation>La carte de traces est plus ancienne que son modèle : les éléments peuvent être périmés.</translation>
    </message>
    <message>
        <source>The file does not name its device, so no block size is predicted. Choose one to get advice for.</source>
        <comment>note.unnamed-device</comment>
        <translation>Le fichier ne nomme pas son périphérique : aucune taille de bloc n’est prédite. Choisissez celui pour lequel obtenir des conseils.</translation>
    </message>
    <message>
        <source>The file has no start times or no calls, so needless copies, waits and idle time were not looked for.</source>
        <comment>note.no-timeline</comment>
        <translation>Le fichier n’a pas d’heures de début ou pas d’appels : les copies, attentes et temps morts inutiles n’ont pas été recherchés.</translation>
    </message>
    <message>
        <source>Saves up to {0}.</source>
        <comment>gain.alone-at-most</comment>
        <translation>Fait gagner jusqu’à {0}.</translation>
    </message>
    <message>
        <source>Saves about {0}.</source>
        <comment>gain.alone</comment>
        <translation>Fait gagner environ {0}.</translation>
    </message>
    <message>
        <source>Meanwhile the host ran mostly {0}.</source>
        <comment>idle-device.code</comment>
        <translation>Pendant ce temps, l’hôte exécutait surtout {0}.</translation>
    </message>
    <message>
        <source>Send this message earlier, or do other work before waiting for it.</source>
        <comment>late-sender.earlier</comment>
        <translation>Envoyez ce message plus tôt, ou faites un autre travail avant de l’attendre.</translation>
    </message>
    <message>
        <source>Compute what goes to other ranks first, and send it with MPI_Isend before the rest.</source>
        <comment>late-sender.how</comment>
        <translation>Calculez d’abord ce qui va aux autres rangs, et envoyez-le avec MPI_Isend avant le reste.</translation>
    </message>
    <message>
        <source>Calls in which rank {0} waited for a message that was not sent yet: {1}, for {2} in all.</source>
        <comment>late-sender.waits</comment>
        <translation>Appels où le rang {0} a attendu un message pas encore envoyé&#xa0;: {1}, soit {2} en tout.</translation>
    </message>
    <message>
        <source>The longest wait was for rank {0}, which sends at {1}.</source>
        <comment>late-sender.sender</comment>
        <translation>La plus longue attente était pour le rang {0}, qui envoie à {1}.</translation>
    </message>
    <message>
        <source>Move work from rank {0} to the others.</source>
        <comment>load-balance.ranks</comment>
        <translation>Déplacez du travail du rang {0} vers les autres.</translation>
    </message>
    <message>
        <source>Rank {0} spends {1} communicating or waiting, mostly in {2}, and rank {3} only {4}.</source>
        <comment>load-balance.rank-times</comment>
        <translation>Le rang {0} passe {1} à communiquer ou à attendre, surtout dans {2}, et le rang {3} seulement {4}.</translation>
    </message>
    <message>
        <source>Spread this region&apos;s work evenly over its threads.</source>
        <comment>load-balance.threads</comment>
        <translation>Répartissez également le travail de cette région entre ses threads.</translation>
    </message>
    <message>
        <source>For a loop, try schedule(dynamic) or schedule(guided).</source>
        <comment>load-balance.schedule</comment>
        <translation>Pour une boucle, essayez schedule(dynamic) ou schedule(guided).</translation>
    </message>
    <message>
        <source>The busiest of {0} threads works for {1}, and the mean one for {2}.</source>
        <comment>load-balance.thread-times</comment>
        <translation>Le plus chargé des {0} threads travaille {1}, et le thread moyen {2}.</translation>
    </message>
    <message>
        <source>Give the device {0} of the work, and not {1}.</source>
        <comment>load-balance.share</comment>
        <translation>Donnez au périphérique {0} du travail, et non {1}.</translation>
    </message>
    <message>
        <source>Side by side, the device computes for {0} and the host for {1}. Each is taken to scale with its share.</source>
        <comment>load-balance.sides</comment>
        <translation>Côte à côte, le périphérique calcule pendant {0} et l’hôte pendant {1}. Chaque durée est supposée proportionnelle à sa part.</translation>
    </message>
    <message>
        <source>This ran on a CPU, which has no warps: the advice is for a GPU.</source>
        <comment>counters.cpu</comment>
        <translation>Ceci a tourné sur un CPU, qui n’a pas de warps&#xa0;: le conseil vaut pour un GPU.</translation>
    </message>
    <message>
        <source>By the counters, {0} of its global accesses are far apart along x.</source>
        <comment>block-size.counted</comment>
        <translation>D’après les compteurs, {0} de ses accès globaux sont très espacés selon x.</translation>
    </message>
    <message>
        <source>Even out the loop on line {0} of {1} within a warp.</source>
        <comment>divergence.loop</comment>
        <translation>Équilibrez la boucle de la ligne {0} de {1} au sein d’un warp.</translation>
    </message>
    <message>
        <source>Sort the work by its length, or share a long loop among {0} work-items.</source>
        <comment>divergence.sort</comment>
        <translation>Triez le travail par longueur, ou répartissez une longue boucle entre {0} work-items.</translation>
    </message>
    <message>
        <source>Make whole warps agree at line {0} of {1}.</source>
        <comment>divergence.branch</comment>
        <translation>Faites prendre le même chemin à des warps entiers à la ligne {0} de {1}.</translation>
    </message>
    <message>
        <source>Order the work so that each {0} neighbouring work-items go the same way.</source>
        <comment>divergence.group</comment>
        <translation>Ordonnez le travail pour que chaque groupe de {0} work-items voisins suive le même chemin.</translation>
    </message>
    <message>
        <source>A warp&apos;s work-items disagreed {0} times, in about {1} of its evaluations. The branch guards an estimated {2} of the kernel&apos;s work.</source>
        <comment>divergence.counted</comment>
        <translation>Les work-items d’un warp ont divergé {0} fois, dans environ {1} des évaluations. Le branchement commande environ {2} du travail du noyau.</translation>
    </message>
    <message>
        <source>Let neighbouring work-items use neighbouring addresses on line {0} of {1}.</source>
        <comment>uncoalesced.order</comment>
        <translation>Donnez des adresses voisines aux work-items voisins à la ligne {0} de {1}.</translation>
    </message>
    <message>
        <source>In a sample of warps, the line needed {0} of the memory that it moved.</source>
        <comment>uncoalesced.sectors</comment>
        <translation>Sur un échantillon de warps, la ligne a utilisé {0} de la mémoire qu’elle a déplacée.</translation>
    </message>
    <message>
        <source>They have no common stride: sort the indices, or fetch the data into local memory in order.</source>
        <comment>uncoalesced.gather</comment>
        <translation>Ils n’ont pas de pas commun&#xa0;: triez les indices, ou chargez les données dans l’ordre en mémoire locale.</translation>
    </message>
    <message>
        <source>Their stride is {0} bytes, for elements of {1}: swap the indices, transpose the array, or split its structs into arrays.</source>
        <comment>uncoalesced.layout</comment>
        <translation>Leur pas est de {0} octets, pour des éléments de {1}&#xa0;: échangez les indices, transposez le tableau, ou éclatez ses structures en tableaux.</translation>
    </message>
    <message>
        <source>Set OMP_PLACES=&quot;{0}&quot; and OMP_PROC_BIND=close.</source>
        <comment>affinity.places</comment>
        <translation>Définissez OMP_PLACES=&quot;{0}&quot; et OMP_PROC_BIND=close.</translation>
    </message>
    <message>
        <source>A program that is bound by memory bandwidth may do better spread out, so compare the times.</source>
        <comment>affinity.bandwidth</comment>
        <translation>Un programme limité par la bande passante mémoire peut gagner à être étalé&#xa0;: comparez les temps.</translation>
    </message>
    <message>
        <source>The threads share {0}. It would travel an estimated {1} as far as between unbound threads.</source>
        <comment>affinity.unbound</comment>
        <translation>Les threads partagent {0}. Leur trajet serait d’environ {1} de celui entre threads non liés.</translation>
    </message>
    <message>
        <source>The threads share {0}. It would travel an estimated {1} as far as in this run.</source>
        <comment>affinity.seen</comment>
        <translation>Les threads partagent {0}. Leur trajet serait d’environ {1} de celui de cette exécution.</translation>
    </message>
    <message>
        <source>Align {0} to {1} bytes.</source>
        <comment>alignment.align</comment>
        <translation>Alignez {0} sur {1} octets.</translation>
    </message>
    <message>
        <source>Its elements are {0} bytes apart: pad them, or do not pack them.</source>
        <comment>alignment.pad</comment>
        <translation>Ses éléments sont espacés de {0} octets&#xa0;: complétez-les, ou ne les compactez pas.</translation>
    </message>
    <message>
        <source>Use aligned_alloc or alignas, and pad rows to a multiple of that.</source>
        <comment>alignment.allocate</comment>
        <translation>Utilisez aligned_alloc ou alignas, et complétez les rangées à un multiple de cette taille.</translation>
    </message>
    <message>
        <source>{0} of these accesses straddle two cache lines, which costs {1} ns each on the recorded machine.</source>
        <comment>alignment.splits</comment>
        <translation>{0} de ces accès chevauchent deux lignes de cache, ce qui coûte {1} ns chacun sur la machine enregistrée.</translation>
    </message>
    <message>
        <source>Split {0}: give the fields that this loop uses an array of their own.</source>
        <comment>array-split.fields</comment>
        <translation>Scindez {0}&#xa0;: donnez leur propre tableau aux champs que cette boucle utilise.</translation>
    </message>
    <message>
        <source>The loop uses {0} of every {1} bytes, over a working set of {2}.</source>
        <comment>array-split.used</comment>
        <translation>La boucle utilise {0} octets sur {1}, pour un ensemble de travail de {2}.</translation>
    </message>
    <message>
        <source>It has {0} of the traced accesses.</source>
        <comment>memory.share</comment>
        <translation>Elle fait {0} des accès tracés.</translation>
    </message>
    <message>
        <source>Give each thread&apos;s part of {0} a cache line of its own.</source>
        <comment>false-sharing.pad</comment>
        <translation>Donnez sa propre ligne de cache à la part de {0} de chaque thread.</translation>
    </message>
    <message>
        <source>Hand out the iterations in larger chunks, as schedule(static) does.</source>
        <comment>false-sharing.chunks</comment>
        <translation>Distribuez les itérations par plus gros morceaux, comme le fait schedule(static).</translation>
    </message>
    <message>
        <source>Pad and align the parts to 64 bytes, or add up in a local variable and store once.</source>
        <comment>false-sharing.local</comment>
        <translation>Complétez et alignez les parts sur 64 octets, ou cumulez dans une variable locale et écrivez une seule fois.</translation>
    </message>
    <message>
        <source>Between the same barriers, {0} threads use different bytes of the same lines: {1} contended accesses, {2} of all traced.</source>
        <comment>false-sharing.count</comment>
        <translation>Entre les mêmes barrières, {0} threads utilisent des octets différents des mêmes lignes&#xa0;: {1} accès disputés, {2} des accès tracés.</translation>
    </message>
    <message>
        <source>Make the loop on line {0} the innermost, inside the one on line {1}.</source>
        <comment>loop-interchange.lines</comment>
        <translation>Faites de la boucle de la ligne {0} la plus interne, dans celle de la ligne {1}.</translation>
    </message>
    <message>
        <source>Make the outer loop of {0} trips the innermost.</source>
        <comment>loop-interchange.trips</comment>
        <translation>Faites de la boucle externe de {0} tours la plus interne.</translation>
    </message>
    <message>
        <source>That is right only if its iterations do not depend on each other&apos;s order.</source>
        <comment>loop-interchange.check</comment>
        <translation>Ce n’est correct que si l’ordre de ses itérations est indifférent.</translation>
    </message>
    <message>
        <source>Each access takes another cache line of {0}, in the pattern {1}.</source>
        <comment>loop-interchange.pattern</comment>
        <translation>Chaque accès touche une autre ligne de cache de {0}, selon le motif {1}.</translation>
    </message>
    <message>
        <source>The nest has {0} of the traced accesses, and would go through {1} of the lines.</source>
        <comment>loop-interchange.traffic</comment>
        <translation>Le nid fait {0} des accès tracés, et parcourrait {1} des lignes.</translation>
    </message>
    <message>
        <source>Set OMP_NUM_THREADS={0}.</source>
        <comment>thread-count.set</comment>
        <translation>Définissez OMP_NUM_THREADS={0}.</translation>
    </message>
    <message>
        <source>The whole program took {0} that way, and {1} with {2}, as medians of {3} runs.</source>
        <comment>thread-count.times</comment>
        <translation>Le programme entier a pris {0} ainsi, et {1} avec {2}, en médiane de {3} exécutions.</translation>
    </message>
    <message>
        <source>The line needed {0} of the memory that it moved.</source>
        <comment>uncoalesced.counted</comment>
        <translation>La ligne a eu besoin de {0} de la mémoire qu’elle a déplacée.</translation>
    </message>
    <message>
        <source>Their stride is at least {0} bytes, for elements of {1}: swap the indices, transpose the array, split its structs into arrays, or sort a gather&apos;s indices.</source>
        <comment>uncoalesced.apart</comment>
        <translation>Leur pas est d’au moins {0} octets, pour des éléments de {1}&#xa0;: échangez les indices, transposez le tableau, scindez ses structures en tableaux ou triez les indices d’un accès indirect.</translation>
    </message>
    <message>
        <source>The device would save {0}. In a replay of the run, other work hides all but {1} of that.</source>
        <comment>gain.hidden</comment>
        <translation>Le périphérique gagnerait {0}. Dans un rejeu de l’exécution, d’autres travaux en masquent tout sauf {1}.</translation>
    </message>
    <message>
        <source>These rules saw the kernels only from outside. Recording with --counters looks inside them, and warpline tune measures other blocks.</source>
        <comment>note.look-inside</comment>
        <translation>Ces règles n’ont vu les noyaux que de l’extérieur. Un enregistrement avec --counters en examine l’intérieur, et warpline tune mesure d’autres blocs.</translation>
    </message>
    <message>
        <source>Give {1} about {0} threads.</source>
        <comment>small-grid.threads</comment>
        <translation>Donnez environ {0} threads à {1}.</translation>
    </message>
    <message>
        <source>Its {0} threads fill {1} of the device, and at least {2} of their time goes on waiting for results, with no other warp to run meanwhile.</source>
        <comment>small-grid.latency</comment>
        <translation>Ses {0} threads occupent {1} du périphérique et passent au moins {2} de leur temps à attendre des résultats, sans autre warp à exécuter entre-temps.</translation>
    </message>
    <message>
        <source>On {0}, {1} threads took turns on {2} processors. They waited for each other for {3} in all, and a thread that waits mostly keeps its processor.</source>
        <comment>thread-count.crowded</comment>
        <translation>Sur {0}, {1} threads se sont relayés sur {2} processeurs. Ils se sont attendus pendant {3} au total, et un thread qui attend garde le plus souvent son processeur.</translation>
    </message>
</context>
<context>
    <name>CounterColumns</name>
    <message>
        <source>Time</source>
        <translation>Temps</translation>
    </message>
    <message>
        <source>Time≈</source>
        <translation>Temps≈</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>Exéc.</translation>
    </message>
    <message>
        <source>Loads</source>
        <translation>Lectures</translation>
    </message>
    <message>
        <source>Stores</source>
        <translation>Écritures</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOP</translation>
    </message>
    <message>
        <source>Div.</source>
        <comment>divergent branches</comment>
        <translation>Div.</translation>
    </message>
    <message>
        <source>Coal≈</source>
        <comment>coalescing</comment>
        <translation>Coal≈</translation>
    </message>
    <message>
        <source>Coal.</source>
        <comment>coalescing</comment>
        <translation>Coal.</translation>
    </message>
</context>
<context>
    <name>Design</name>
    <message>
        <source>Launches: %1, in %2</source>
        <translation>Lancements : %1, en %2</translation>
    </message>
    <message>
        <source>Runs on the host: %1, in %2</source>
        <translation>Exécutions sur l’hôte : %1, en %2</translation>
    </message>
    <message>
        <source>Copies: %1, in %2</source>
        <translation>Copies : %1, en %2</translation>
    </message>
</context>
<context>
    <name>Model</name>
    <message>
        <source>No kernel was launched.</source>
        <translation>Aucun noyau n’a été lancé.</translation>
    </message>
    <message>
        <source>Nothing was copied.</source>
        <translation>Rien n’a été copié.</translation>
    </message>
    <message>
        <source>No buffer was allocated.</source>
        <translation>Aucun tampon n’a été alloué.</translation>
    </message>
    <message>
        <source>No device was opened.</source>
        <translation>Aucun périphérique n’a été ouvert.</translation>
    </message>
    <message>
        <source>No OpenCL program was built.</source>
        <translation>Aucun programme OpenCL n’a été compilé.</translation>
    </message>
    <message>
        <source>Nothing was tuned. `warpline tune` tries other blocks.</source>
        <translation>Rien n’a été réglé. `warpline tune` essaie d’autres blocs.</translation>
    </message>
    <message>
        <source>Nothing was lost.</source>
        <translation>Rien n’a été perdu.</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>Sens</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Taille</translation>
    </message>
    <message>
        <source>Transfers</source>
        <translation>Transferts</translation>
    </message>
    <message>
        <source>Bandwidth</source>
        <translation>Débit</translation>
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
        <translation>Tampon</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Mémoire</translation>
    </message>
    <message>
        <source>Allocated at</source>
        <translation>Alloué à</translation>
    </message>
    <message>
        <source>Lives on</source>
        <translation>Réside sur</translation>
    </message>
    <message>
        <source>From</source>
        <translation>De</translation>
    </message>
    <message>
        <source>Until</source>
        <translation>À</translation>
    </message>
    <message>
        <source>Times</source>
        <translation>Fois</translation>
    </message>
    <message>
        <source>Moved</source>
        <translation>Déplacé</translation>
    </message>
    <message>
        <source>Put there by</source>
        <translation>Placé par</translation>
    </message>
    <message>
        <source>At</source>
        <translation>À</translation>
    </message>
    <message>
        <source>Buffers were followed only from {0} to {1}. Select another range for a later part; “warpline show buffers” reads all of the run.</source>
        <translation>Les tampons n’ont été suivis que de {0} à {1}. Sélectionnez une autre plage pour la suite&#xa0;; «&#xa0;warpline show buffers&#xa0;» lit toute l’exécution.</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>Total</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>Moyenne</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>Fonction</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Type</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>Appels</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>Plage</translation>
    </message>
    <message>
        <source>Visits</source>
        <translation>Passages</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Ligne</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Périph.</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Nom</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>Part</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>Événements</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>Octets</translation>
    </message>
    <message>
        <source>Call</source>
        <translation>Appel</translation>
    </message>
    <message>
        <source>Called at</source>
        <translation>Appelé à</translation>
    </message>
    <message>
        <source>Occupancy does not apply to a CPU: each core runs one block at a time.</source>
        <translation>L’occupation ne s’applique pas à un CPU&#xa0;: chaque cœur exécute un bloc à la fois.</translation>
    </message>
    <message>
        <source>Occupancy is unknown on {0}: neither its driver nor a device file gives its {1}.</source>
        <translation>L’occupation est inconnue sur {0}&#xa0;: ni son pilote ni un fichier de périphérique ne donne {1}.</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Noyau</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>Lancements</translation>
    </message>
    <message>
        <source>The edges are estimates, within 1%.</source>
        <translation>Les bornes sont des estimations, à 1&#xa0;% près.</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>inconnu</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Début</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>Durée</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>Processus</translation>
    </message>
    <message>
        <source>Queued for</source>
        <translation>En file pendant</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>Flux</translation>
    </message>
    <message>
        <source>{0} from {1}</source>
        <translation>{0} de {1}</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>Grille</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Bloc</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>Threads</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>Registres</translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation>Mémoire partagée</translation>
    </message>
    <message>
        <source>Graph node</source>
        <translation>Nœud du graphe</translation>
    </message>
    <message>
        <source>Argument {0}</source>
        <translation>Argument {0}</translation>
    </message>
    <message>
        <source>Host memory</source>
        <translation>Mémoire hôte</translation>
    </message>
    <message>
        <source>From buffer</source>
        <translation>Du tampon</translation>
    </message>
    <message>
        <source>To buffer</source>
        <translation>Vers le tampon</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>Thread</translation>
    </message>
    <message>
        <source>Error code</source>
        <translation>Code d’erreur</translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>Alloué</translation>
    </message>
    <message>
        <source>Released</source>
        <translation>Libéré</translation>
    </message>
    <message>
        <source>Shortest</source>
        <translation>Le plus court</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>Le plus long</translation>
    </message>
    <message>
        <source>Launched at</source>
        <translation>Lancé à</translation>
    </message>
    <message>
        <source>launch</source>
        <translation>lancement</translation>
    </message>
    <message>
        <source>launches</source>
        <translation>lancements</translation>
    </message>
    <message>
        <source>Occupancy is unknown where the driver reports no registers. The calculator takes yours.</source>
        <translation>L’occupation est inconnue quand le pilote n’indique pas les registres. Le calculateur accepte les vôtres.</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>Médiane</translation>
    </message>
    <message>
        <source>Occupancy</source>
        <translation>Occupation</translation>
    </message>
    <message>
        <source>Median ≈</source>
        <translation>Médiane ≈</translation>
    </message>
    <message>
        <source>The medians are estimates, within 1%.</source>
        <translation>Les médianes sont des estimations, à 1&#xa0;% près.</translation>
    </message>
    <message>
        <source>This launch cannot run on {0}</source>
        <translation>Ce lancement ne peut pas s’exécuter sur {0}</translation>
    </message>
    <message>
        <source>{0}: a block has at most {1} bytes of shared memory.</source>
        <translation>{0}&#xa0;: un bloc a au plus {1} octets de mémoire partagée.</translation>
    </message>
    <message>
        <source>{0}: a thread has at most {1} registers.</source>
        <translation>{0}&#xa0;: un thread a au plus {1} registres.</translation>
    </message>
    <message>
        <source>{0}: its warps need more registers than a block can have ({1}).</source>
        <translation>{0}&#xa0;: ses warps demandent plus de registres qu’un bloc ne peut en avoir ({1}).</translation>
    </message>
    <message>
        <source>{0}: a block has at most {1} threads.</source>
        <translation>{0}&#xa0;: un bloc a au plus {1} threads.</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>Commande</translation>
    </message>
    <message>
        <source>Processes</source>
        <translation>Processus</translation>
    </message>
    <message>
        <source>Kernel launches</source>
        <translation>Lancements de noyaux</translation>
    </message>
    <message>
        <source>Time in kernels</source>
        <translation>Temps dans les noyaux</translation>
    </message>
    <message>
        <source>Transferred</source>
        <translation>Transféré</translation>
    </message>
    <message>
        <source>Time in transfers</source>
        <translation>Temps de transfert</translation>
    </message>
    <message>
        <source>API calls</source>
        <translation>Appels d’API</translation>
    </message>
    <message>
        <source>Time in waits</source>
        <translation>Temps d’attente</translation>
    </message>
    <message>
        <source>Time in builds and loads</source>
        <translation>Temps de compilation et de chargement</translation>
    </message>
    <message>
        <source>Exit status</source>
        <translation>Code de sortie</translation>
    </message>
    <message>
        <source>Lost events</source>
        <translation>Événements perdus</translation>
    </message>
    <message>
        <source>Complete</source>
        <translation>Complet</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Type</translation>
    </message>
    <message>
        <source>CC</source>
        <translation>CC</translation>
    </message>
    <message>
        <source>Units</source>
        <translation>Unités</translation>
    </message>
    <message>
        <source>Driver</source>
        <translation>Pilote</translation>
    </message>
    <message>
        <source>API</source>
        <translation>API</translation>
    </message>
    <message>
        <source>In kernels</source>
        <translation>Dans les noyaux</translation>
    </message>
    <message>
        <source>Build</source>
        <translation>Compilation</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>État</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>Options</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Journal</translation>
    </message>
    <message>
        <source>Built at</source>
        <translation>Compilé à</translation>
    </message>
    <message>
        <source>Subject</source>
        <translation>Sujet</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Note</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>Perte</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>Nombre</translation>
    </message>
    <message>
        <source>No line of your own code is on this call stack. Either the program was built without -g, or a library made the call from a thread of its own.</source>
        <translation>Aucune ligne de votre code n’est sur cette pile d’appels. Soit le programme a été compilé sans -g, soit une bibliothèque a fait l’appel depuis son propre thread.</translation>
    </message>
    <message>
        <source>{0} is not in the recording: it is a library&apos;s, or could not be read while recording.</source>
        <translation>{0} n’est pas dans l’enregistrement&#xa0;: il appartient à une bibliothèque, ou était illisible lors de l’enregistrement.</translation>
    </message>
    <message>
        <source>This file was changed after the program was built, so its lines may have moved.</source>
        <translation>Ce fichier a été modifié après la compilation du programme&#xa0;; ses lignes ont pu bouger.</translation>
    </message>
    <message>
        <source>Select a kernel or a launch to see the kernel&apos;s source.</source>
        <translation>Sélectionnez un noyau ou un lancement pour voir la source du noyau.</translation>
    </message>
    <message>
        <source>OpenCL program, build {0}</source>
        <translation>Programme OpenCL, compilation {0}</translation>
    </message>
    <message>
        <source>The kernel&apos;s name is not in this text; a macro or an included file defines it.</source>
        <translation>Le nom du noyau n’est pas dans ce texte&#xa0;; une macro ou un fichier inclus le définit.</translation>
    </message>
    <message>
        <source>The program was created from a binary, so the driver never saw its source.</source>
        <translation>Le programme a été créé à partir d’un binaire&#xa0;; le pilote n’a jamais vu sa source.</translation>
    </message>
    <message>
        <source>This kernel&apos;s source is not in the recording: it comes from a library, or from a file that is not on the launch&apos;s call stack.</source>
        <translation>La source de ce noyau n’est pas dans l’enregistrement&#xa0;: elle vient d’une bibliothèque, ou d’un fichier absent de la pile d’appels du lancement.</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>Partie</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Temps</translation>
    </message>
    <message>
        <source>The overlap of kernels and copies is estimated from a sample.</source>
        <translation>Le recouvrement des noyaux et des copies est estimé sur un échantillon.</translation>
    </message>
    <message>
        <source>No call stack was recorded for this.</source>
        <translation>Aucune pile d’appels n’a été enregistrée pour ceci.</translation>
    </message>
    <message>
        <source>Select a kernel, a call or a transfer to see the line that made it.</source>
        <translation>Sélectionnez un noyau, un appel ou un transfert pour voir la ligne qui l’a produit.</translation>
    </message>
    <message>
        <source>Whole name</source>
        <translation>Nom complet</translation>
    </message>
    <message>
        <source>Original</source>
        <translation>Original</translation>
    </message>
    <message>
        <source>Lower quartile</source>
        <translation>Premier quartile</translation>
    </message>
    <message>
        <source>Upper quartile</source>
        <translation>Troisième quartile</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>Exécutions</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Verdict</translation>
    </message>
    <message>
        <source>Only SELECT can run here: the console never changes a recording.</source>
        <translation>Seul SELECT est permis ici&#xa0;: la console ne modifie jamais un enregistrement.</translation>
    </message>
    <message>
        <source>The query failed: {0}.</source>
        <translation>La requête a échoué&#xa0;: {0}.</translation>
    </message>
    <message>
        <source>Install a CUDA toolkit of version 12 or later, and build Warpline again.</source>
        <translation>Installez un toolkit CUDA de version 12 ou ultérieure, puis recompilez Warpline.</translation>
    </message>
    <message>
        <source>Build or unpack Warpline again.</source>
        <translation>Recompilez ou décompressez à nouveau Warpline.</translation>
    </message>
    <message>
        <source>NVTX ranges</source>
        <translation>Plages NVTX</translation>
    </message>
    <message>
        <source>this Warpline was built without its {0} collector. {1}</source>
        <translation>ce Warpline a été compilé sans son collecteur {0}. {1}</translation>
    </message>
    <message>
        <source>the recorder of {0} is gone but the program still runs, so this is the run so far.</source>
        <translation>l’enregistreur de {0} a disparu mais le programme tourne encore&#xa0;; voici l’exécution jusqu’ici.</translation>
    </message>
    <message>
        <source>{0} was interrupted, and cannot be recovered now: {1}. Its data stays in {2}.</source>
        <translation>{0} a été interrompu et ne peut pas être récupéré maintenant&#xa0;: {1}. Ses données restent dans {2}.</translation>
    </message>
    <message>
        <source>recovered the interrupted recording {0}.</source>
        <translation>l’enregistrement interrompu {0} a été récupéré.</translation>
    </message>
    <message>
        <source>recovered an interrupted recording as {0}, and opened it. {1} is the older one.</source>
        <translation>un enregistrement interrompu a été récupéré sous le nom {0}, puis ouvert. {1} est le plus ancien.</translation>
    </message>
    <message>
        <source>{0} Meanwhile, this is the older recording.</source>
        <translation>{0} En attendant, voici l’ancien enregistrement.</translation>
    </message>
    <message>
        <source>{0} is still being recorded. Open it when `warpline record` has ended.</source>
        <translation>{0} est encore en cours d’enregistrement. Ouvrez-le quand `warpline record` aura fini.</translation>
    </message>
    <message>
        <source>{0} was interrupted, and cannot be recovered from {1}: {2}.</source>
        <translation>{0} a été interrompu et ne peut pas être récupéré depuis {1}&#xa0;: {2}.</translation>
    </message>
    <message>
        <source>{0} is damaged, or was left by another version of Warpline, which can recover it.</source>
        <translation>{0} est endommagé, ou a été laissé par une autre version de Warpline, qui peut le récupérer.</translation>
    </message>
    <message>
        <source>No GPU activity was recorded: {0}.</source>
        <translation>Aucune activité GPU n’a été enregistrée&#xa0;: {0}.</translation>
    </message>
    <message>
        <source>{0}. These collectors were off: {1}</source>
        <translation>{0}. Ces collecteurs étaient désactivés&#xa0;: {1}</translation>
    </message>
    <message>
        <source>no collector was loaded. The program never started OpenCL or CUDA, found no driver, or cleared its environment; `warpline doctor` shows what works here. If it brings an OpenCL loader of its own, add --preload always</source>
        <translation>aucun collecteur n’a été chargé. Le programme n’a jamais démarré OpenCL ni CUDA, n’a trouvé aucun pilote ou a vidé son environnement&#xa0;; `warpline doctor` montre ce qui fonctionne ici. S’il apporte son propre chargeur OpenCL, ajoutez --preload always</translation>
    </message>
    <message>
        <source>the program never opened an NVTX range named &quot;{0}&quot;</source>
        <translation>le programme n’a jamais ouvert de plage NVTX nommée «&#xa0;{0}&#xa0;»</translation>
    </message>
    <message>
        <source>the program ended after {0}, before --delay was over</source>
        <translation>le programme s’est terminé après {0}, avant la fin de --delay</translation>
    </message>
    <message>
        <source>the program launched and copied nothing while capture was not paused</source>
        <translation>le programme n’a rien lancé ni copié en dehors des pauses</translation>
    </message>
    <message>
        <source>the program launched and copied nothing in the part that --delay, --duration or --range chose</source>
        <translation>le programme n’a rien lancé ni copié dans la partie choisie par --delay, --duration ou --range</translation>
    </message>
    <message>
        <source>the program started OpenCL or CUDA, but no kernel or copy of its was seen to finish</source>
        <translation>le programme a démarré OpenCL ou CUDA, mais on n’a vu se terminer aucun de ses noyaux ni de ses copies</translation>
    </message>
    <message>
        <source>{0} is statically linked, so no collector can enter it. Link it dynamically</source>
        <translation>{0} est lié statiquement&#xa0;: aucun collecteur ne peut y entrer. Liez-le dynamiquement</translation>
    </message>
    <message>
        <source>{0} is a 32-bit program, and the collectors are 64-bit</source>
        <translation>{0} est un programme 32 bits, et les collecteurs sont en 64 bits</translation>
    </message>
    <message>
        <source>{0} is set-user-ID or set-group-ID, so the system keeps collectors out of it. Record a copy without that bit</source>
        <translation>{0} est set-user-ID ou set-group-ID&#xa0;: le système en exclut les collecteurs. Enregistrez une copie sans ce bit</translation>
    </message>
    <message>
        <source>The recorder was interrupted, and this recording was recovered from its spools.</source>
        <translation>L’enregistreur a été interrompu, et cet enregistrement a été récupéré depuis ses fichiers tampons.</translation>
    </message>
    <message>
        <source>The program was ended by signal {0} ({1}).</source>
        <translation>Le programme a été arrêté par le signal {0} ({1}).</translation>
    </message>
    <message>
        <source>Process {0} was still running when the recording ended.</source>
        <translation>Le processus {0} tournait encore à la fin de l’enregistrement.</translation>
    </message>
    <message>
        <source>Processes that the program started were still running when the recording ended.</source>
        <translation>Des processus démarrés par le programme tournaient encore à la fin de l’enregistrement.</translation>
    </message>
    <message>
        <source>Process {0} ended without running its exit handlers, so CUDA activity of its last 100 ms may be missing.</source>
        <translation>Le processus {0} s’est terminé sans ses gestionnaires de sortie&#xa0;; l’activité CUDA de ses 100 dernières ms peut manquer.</translation>
    </message>
    <message>
        <source>{0} was removed or rebuilt while it ran, so its functions and lines are unknown.</source>
        <translation>{0} a été supprimé ou recompilé pendant l’exécution&#xa0;; ses fonctions et ses lignes sont inconnues.</translation>
    </message>
    <message>
        <source>{0} named another tool ({1}), which was not loaded.</source>
        <translation>{0} désignait un autre outil ({1}), qui n’a pas été chargé.</translation>
    </message>
    <message>
        <source>{0}: records came faster than they could be stored. Raise --backlog, or record less with --duration or --range.</source>
        <translation>{0}&#xa0;: les données sont arrivées trop vite pour être stockées. Augmentez --backlog, ou enregistrez moins avec --duration ou --range.</translation>
    </message>
    <message>
        <source>{0}: records could not be written: the disk was full, or a limit on files was reached.</source>
        <translation>{0}&#xa0;: des données n’ont pas pu être écrites&#xa0;: le disque était plein, ou une limite de fichiers atteinte.</translation>
    </message>
    <message>
        <source>{0}: events were dropped by a collector, most likely for lack of memory.</source>
        <translation>{0}&#xa0;: un collecteur a abandonné des événements, sans doute par manque de mémoire.</translation>
    </message>
    <message>
        <source>{0}: commands ended with an error on the device, and have no times.</source>
        <translation>{0}&#xa0;: des commandes ont fini en erreur sur le périphérique, et n’ont pas de temps.</translation>
    </message>
    <message>
        <source>{0}: commands are recorded without a duration, because the driver gave none.</source>
        <translation>{0}&#xa0;: des commandes sont enregistrées sans durée, car le pilote n’en a pas donné.</translation>
    </message>
    <message>
        <source>{0}: commands or command buffers gave no event, so their work on the device is not recorded.</source>
        <translation>{0}&#xa0;: des commandes ou tampons de commandes n’ont donné aucun événement&#xa0;; leur travail sur le périphérique n’est pas enregistré.</translation>
    </message>
    <message>
        <source>{0}: records were dropped by CUPTI.</source>
        <translation>{0}&#xa0;: CUPTI a abandonné des données.</translation>
    </message>
    <message>
        <source>{0}: commands had not been seen to finish when their process ended, and have no times.</source>
        <translation>{0}&#xa0;: des commandes n’étaient pas terminées à la fin de leur processus, et n’ont pas de temps.</translation>
    </message>
    <message>
        <source>{0}: parts of a spool could not be read; the program may have overwritten them.</source>
        <translation>{0}&#xa0;: des parties d’un fichier tampon étaient illisibles&#xa0;; le programme a pu les écraser.</translation>
    </message>
    <message>
        <source>The program uses CUPTI itself (as torch.profiler does), and CUPTI serves one tool at a time. {0} Turn the program&apos;s own profiler off to record all of it.</source>
        <translation>Le programme utilise lui-même CUPTI (comme torch.profiler), et CUPTI ne sert qu’un outil à la fois. {0} Désactivez le profileur du programme pour tout enregistrer.</translation>
    </message>
    <message>
        <source>Warpline recorded CUDA until that profiler started, and then gave way.</source>
        <translation>Warpline a enregistré CUDA jusqu’au démarrage de ce profileur, puis lui a cédé la place.</translation>
    </message>
    <message>
        <source>It was there first, so no CUDA activity is recorded.</source>
        <translation>Il était là le premier&#xa0;: aucune activité CUDA n’est enregistrée.</translation>
    </message>
    <message>
        <source>CUPTI gave no record of {0} launches. Another user of CUPTI in the program may have taken them, or the device may have faulted.</source>
        <translation>CUPTI n’a rien fourni pour {0} lancements. Un autre utilisateur de CUPTI dans le programme a pu les prendre, ou le périphérique a subi une faute.</translation>
    </message>
    <message>
        <source>CUDA is not recorded, because no usable CUPTI was found ({0}). Install the CUDA toolkit&apos;s CUPTI for this driver, or set WARPLINE_CUPTI to the library&apos;s path.</source>
        <translation>CUDA n’est pas enregistré, faute d’un CUPTI utilisable ({0}). Installez le CUPTI du toolkit CUDA pour ce pilote, ou mettez le chemin de la bibliothèque dans WARPLINE_CUPTI.</translation>
    </message>
    <message>
        <source>{0} Run as root, or load the nvidia module with NVreg_RestrictProfilingToAdminUsers=0.</source>
        <translation>{0} Exécutez en tant que root, ou chargez le module nvidia avec NVreg_RestrictProfilingToAdminUsers=0.</translation>
    </message>
    <message>
        <source>Unified-memory migrations are not recorded: CUPTI answered {0}. Kernels, copies and calls are.</source>
        <translation>Les migrations de mémoire unifiée ne sont pas enregistrées&#xa0;: CUPTI a répondu {0}. Les noyaux, copies et appels le sont.</translation>
    </message>
    <message>
        <source>The program looked up {0}. Commands enqueued through it are not recorded.</source>
        <translation>Le programme a recherché {0}. Les commandes mises en file par ce biais ne sont pas enregistrées.</translation>
    </message>
    <message>
        <source>Some register counts are unknown: NVIDIA&apos;s driver tells them only when it compiles, and it took the program from its cache. Set CUDA_CACHE_DISABLE=1 to get them.</source>
        <translation>Certains nombres de registres sont inconnus&#xa0;: le pilote NVIDIA ne les donne qu’en compilant, et il a pris le programme dans son cache. Définissez CUDA_CACHE_DISABLE=1 pour les obtenir.</translation>
    </message>
    <message>
        <source>The arguments have a {0} that is never closed.</source>
        <translation>Les arguments contiennent un {0} qui n’est jamais fermé.</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>oui</translation>
    </message>
    <message>
        <source>no</source>
        <translation>non</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>Copie</translation>
    </message>
    <message>
        <source>Host → device</source>
        <translation>Hôte → périphérique</translation>
    </message>
    <message>
        <source>Device → host</source>
        <translation>Périphérique → hôte</translation>
    </message>
    <message>
        <source>Device → device</source>
        <translation>Périphérique → périphérique</translation>
    </message>
    <message>
        <source>Host → host</source>
        <translation>Hôte → hôte</translation>
    </message>
    <message>
        <source>Peer → peer</source>
        <translation>Pair → pair</translation>
    </message>
    <message>
        <source>{0} (migration)</source>
        <translation>{0} (migration)</translation>
    </message>
    <message>
        <source>Host waits</source>
        <translation>L’hôte attend</translation>
    </message>
    <message>
        <source>Wait for event</source>
        <translation>Attente d’un événement</translation>
    </message>
    <message>
        <source>Module loaded</source>
        <translation>Module chargé</translation>
    </message>
    <message>
        <source>transfer</source>
        <translation>transfert</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>mémoire</translation>
    </message>
    <message>
        <source>wait</source>
        <translation>attente</translation>
    </message>
    <message>
        <source>build</source>
        <translation>compilation</translation>
    </message>
    <message>
        <source>other</source>
        <translation>autres</translation>
    </message>
    <message>
        <source>pageable</source>
        <translation>paginable</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>verrouillée</translation>
    </message>
    <message>
        <source>device</source>
        <translation>périphérique</translation>
    </message>
    <message>
        <source>image</source>
        <translation>image</translation>
    </message>
    <message>
        <source>managed</source>
        <translation>gérée</translation>
    </message>
    <message>
        <source>sub-buffer</source>
        <translation>sous-tampon</translation>
    </message>
    <message>
        <source>event</source>
        <translation>événement</translation>
    </message>
    <message>
        <source>kernel</source>
        <translation>noyau</translation>
    </message>
    <message>
        <source>buffer</source>
        <translation>tampon</translation>
    </message>
    <message>
        <source>line</source>
        <translation>ligne</translation>
    </message>
    <message>
        <source>range</source>
        <translation>plage</translation>
    </message>
    <message>
        <source>bookmark</source>
        <translation>signet</translation>
    </message>
    <message>
        <source>host</source>
        <translation>hôte</translation>
    </message>
    <message>
        <source>a device</source>
        <translation>un périphérique</translation>
    </message>
    <message>
        <source>a device + host</source>
        <translation>un périphérique + hôte</translation>
    </message>
    <message>
        <source>device {0} + host</source>
        <translation>périphérique {0} + hôte</translation>
    </message>
    <message>
        <source>device {0}</source>
        <translation>périphérique {0}</translation>
    </message>
    <message>
        <source>the driver</source>
        <translation>le pilote</translation>
    </message>
    <message>
        <source>kernels</source>
        <translation>noyaux</translation>
    </message>
    <message>
        <source>transfers</source>
        <translation>transferts</translation>
    </message>
    <message>
        <source>idle device</source>
        <translation>périphérique inactif</translation>
    </message>
    <message>
        <source>host work</source>
        <translation>travail de l’hôte</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>en pause</translation>
    </message>
    <message>
        <source>varies</source>
        <translation>variable</translation>
    </message>
    <message>
        <source>driver&apos;s</source>
        <translation>du pilote</translation>
    </message>
    <message>
        <source>same-output</source>
        <translation>même sortie</translation>
    </message>
    <message>
        <source>changed-output</source>
        <translation>sortie modifiée</translation>
    </message>
    <message>
        <source>overran</source>
        <translation>débordement</translation>
    </message>
    <message>
        <source>faulted</source>
        <translation>faute</translation>
    </message>
    <message>
        <source>timed-out</source>
        <translation>délai dépassé</translation>
    </message>
    <message>
        <source>cannot-launch</source>
        <translation>lancement impossible</translation>
    </message>
    <message>
        <source>unverifiable</source>
        <translation>invérifiable</translation>
    </message>
    <message>
        <source>not tuned: {0}</source>
        <translation>non réglé&#xa0;: {0}</translation>
    </message>
    <message>
        <source>there is no statement in this SQL</source>
        <translation>ce SQL ne contient aucune instruction</translation>
    </message>
    <message>
        <source>only one statement can run at a time</source>
        <translation>une seule instruction peut s’exécuter à la fois</translation>
    </message>
    <message>
        <source>{0} cannot be opened: {1}.</source>
        <translation>Impossible d’ouvrir {0}&#xa0;: {1}.</translation>
    </message>
    <message>
        <source>{0} is a folder, not a Warpline recording.</source>
        <translation>{0} est un dossier, pas un enregistrement Warpline.</translation>
    </message>
    <message>
        <source>{0} is not a regular file, so it is not a Warpline recording.</source>
        <translation>{0} n’est pas un fichier ordinaire, donc pas un enregistrement Warpline.</translation>
    </message>
    <message>
        <source>{0} is empty, so it is not a Warpline recording.</source>
        <translation>{0} est vide, ce n’est donc pas un enregistrement Warpline.</translation>
    </message>
    <message>
        <source>{0} is not a Warpline recording. Make one with `warpline record`.</source>
        <translation>{0} n’est pas un enregistrement Warpline. Créez-en un avec `warpline record`.</translation>
    </message>
    <message>
        <source>{0} is an SQLite database of another program, not a Warpline recording.</source>
        <translation>{0} est la base SQLite d’un autre programme, pas un enregistrement Warpline.</translation>
    </message>
    <message>
        <source>{0} comes from a newer version of Warpline (its format is {1}, and this version reads up to {2}). Update Warpline to open it.</source>
        <translation>{0} vient d’une version plus récente de Warpline (son format est {1}, et cette version lit jusqu’à {2}). Mettez Warpline à jour pour l’ouvrir.</translation>
    </message>
    <message>
        <source>{0} is cut short: it ends after {1}. Copy it again from where it was recorded.</source>
        <translation>{0} est tronqué&#xa0;: il s’arrête après {1}. Recopiez-le depuis l’endroit où il a été enregistré.</translation>
    </message>
    <message>
        <source>{0} bytes</source>
        <translation>{0} octets</translation>
    </message>
    <message>
        <source>{0} bytes of {1}</source>
        <translation>{0} octets sur {1}</translation>
    </message>
    <message>
        <source>{0} is a recording that was never finished.</source>
        <translation>{0} est un enregistrement qui n’a jamais été terminé.</translation>
    </message>
    <message>
        <source>{0} cannot be followed while it is recorded.</source>
        <translation>{0} ne peut pas être suivi pendant son enregistrement.</translation>
    </message>
    <message>
        <source>{0} is damaged ({1}). Copy it again, or record again.</source>
        <translation>{0} est endommagé ({1}). Recopiez-le, ou enregistrez à nouveau.</translation>
    </message>
    <message>
        <source>rank {0}</source>
        <translation>rang {0}</translation>
    </message>
    <message>
        <source>Unknown device</source>
        <translation>Périphérique inconnu</translation>
    </message>
    <message>
        <source>Device {0}</source>
        <translation>Périphérique {0}</translation>
    </message>
    <message>
        <source>Main thread</source>
        <translation>Thread principal</translation>
    </message>
    <message>
        <source>Thread {0}</source>
        <translation>Thread {0}</translation>
    </message>
    <message>
        <source>Implicit</source>
        <translation>Implicite</translation>
    </message>
    <message>
        <source>Queue {0}, out of order</source>
        <translation>File {0}, non ordonnée</translation>
    </message>
    <message>
        <source>Queue {0}</source>
        <translation>File {0}</translation>
    </message>
    <message>
        <source>Stream {0}</source>
        <translation>Flux {0}</translation>
    </message>
    <message>
        <source>ranges</source>
        <translation>plages</translation>
    </message>
    <message>
        <source>calls</source>
        <translation>appels</translation>
    </message>
    <message>
        <source>Utilisation</source>
        <translation>Utilisation</translation>
    </message>
    <message>
        <source>Device memory</source>
        <translation>Mémoire du périphérique</translation>
    </message>
    <message>
        <source>Buffers</source>
        <translation>Tampons</translation>
    </message>
    <message>
        <source>Buffers: the 200 largest of the first 5,000</source>
        <translation>Tampons&#xa0;: les 200 plus grands des 5 000 premiers</translation>
    </message>
    <message>
        <source>Buffers: the 200 largest</source>
        <translation>Tampons&#xa0;: les 200 plus grands</translation>
    </message>
    <message>
        <source>The program opened no range. NVTX or warpline.h names its phases.</source>
        <translation>Le programme n’a ouvert aucune plage. NVTX ou warpline.h en nomme les phases.</translation>
    </message>
    <message>
        <source>Element</source>
        <translation>Élément</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>Avant</translation>
    </message>
    <message>
        <source>On the host</source>
        <translation>Sur l’hôte</translation>
    </message>
    <message>
        <source>Copies before</source>
        <translation>Copies avant</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>Copies</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>Détail</translation>
    </message>
    <message>
        <source>“Before” is the run before this change: {0}</source>
        <translation>« Avant » est l’exécution qui précède ce changement : {0}</translation>
    </message>
    <message>
        <source>Ranges of warpline.h</source>
        <translation>Plages de warpline.h</translation>
    </message>
    <message>
        <source>The trace map {0} is older than its model {1}, so it may be out of date. Generate the code again.</source>
        <translation>La carte de traces {0} est plus ancienne que son modèle {1} et peut être périmée. Générez le code à nouveau.</translation>
    </message>
    <message>
        <source>In this version of PyTorch, backward kernels cannot be tied to the modules of their forward pass.</source>
        <translation>Dans cette version de PyTorch, les noyaux de la passe arrière ne peuvent pas être liés aux modules de leur passe avant.</translation>
    </message>
    <message>
        <source>the program never opened a range named &quot;{0}&quot;</source>
        <translation>le programme n’a jamais ouvert de plage nommée « {0} »</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Fichier</translation>
    </message>
    <message>
        <source>Site</source>
        <translation>Site d’appel</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>Opérateur</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>Module</translation>
    </message>
    <message>
        <source>Unattributed</source>
        <translation>Non attribué</translation>
    </message>
    <message>
        <source>Only the first {0} events of each kind were matched to ranges. `warpline show design` reads them all.</source>
        <translation>Seuls les {0} premiers événements de chaque sorte ont été rattachés à des plages. `warpline show design` les lit tous.</translation>
    </message>
    <message>
        <source>further ranges</source>
        <translation>autres plages</translation>
    </message>
    <message>
        <source>Only a program from `warpline generate` can be changed, and this recording is of another.</source>
        <translation>Seul un programme issu de `warpline generate` peut être modifié, et cet enregistrement vient d’un autre.</translation>
    </message>
    <message>
        <source>The recorded command runs no program in a CMake build folder of {0}, so it cannot be rebuilt. Record the program where it was built.</source>
        <translation>La commande enregistrée ne lance aucun programme d’un dossier de compilation CMake de {0} : il ne peut pas être recompilé. Enregistrez le programme là où il a été compilé.</translation>
    </message>
    <message>
        <source>{0} has changed since this recording, so its times would not be those from before. Generate, build and record again first.</source>
        <translation>{0} a changé depuis cet enregistrement, dont les temps ne seraient donc pas ceux d’avant. Générez, compilez et enregistrez d’abord à nouveau.</translation>
    </message>
    <message>
        <source>This recording follows no change. Undo with the one that applying the change made.</source>
        <translation>Cet enregistrement ne suit aucun changement. Annulez avec celui que le changement a produit.</translation>
    </message>
    <message>
        <source>The change “{0}” has been undone already.</source>
        <translation>Le changement « {0} » a déjà été annulé.</translation>
    </message>
    <message>
        <source>{0} has changed again since “{1}”, and undoing would lose that. Undo the later changes first.</source>
        <translation>{0} a encore changé depuis « {1} », ce qui serait perdu. Annulez d’abord les changements ultérieurs.</translation>
    </message>
    <message>
        <source>There is no range and no call.</source>
        <translation>Il n’y a ni plage ni appel.</translation>
    </message>
    <message>
        <source>There is no message between ranks.</source>
        <translation>Il n’y a aucun message entre rangs.</translation>
    </message>
    <message>
        <source>Call path</source>
        <translation>Chemin d’appel</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>Propre</translation>
    </message>
    <message>
        <source>Only the first {0} events of each kind were read. Select a range, or use `warpline show calltree`.</source>
        <translation>Seuls les {0} premiers événements de chaque type ont été lus. Sélectionnez une plage ou utilisez `warpline show calltree`.</translation>
    </message>
    <message>
        <source>A profile has no times, so this is the whole run.</source>
        <translation>Un profil n’a pas d’horodatage : voici toute l’exécution.</translation>
    </message>
    <message>
        <source>From rank</source>
        <translation>Du rang</translation>
    </message>
    <message>
        <source>To rank</source>
        <translation>Au rang</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>Messages</translation>
    </message>
    <message>
        <source>After</source>
        <translation>Après</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Écart</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>Intervalle</translation>
    </message>
    <message>
        <source>What else changed</source>
        <translation>Autres changements</translation>
    </message>
    <message>
        <source>count</source>
        <translation>nombre</translation>
    </message>
    <message>
        <source>block</source>
        <translation>bloc</translation>
    </message>
    <message>
        <source>grid</source>
        <translation>grille</translation>
    </message>
    <message>
        <source>occupancy</source>
        <translation>occupation</translation>
    </message>
    <message>
        <source>size</source>
        <translation>taille</translation>
    </message>
    <message>
        <source>was {0}</source>
        <translation>auparavant {0}</translation>
    </message>
    <message>
        <source>One run a side cannot show how runs vary, so the intervals are estimates that assume {0}. Give five runs a side to measure it.</source>
        <translation>Une exécution par côté ne montre pas leur dispersion : les intervalles sont des estimations qui supposent {0}. Donnez-en cinq par côté pour la mesurer.</translation>
    </message>
    <message>
        <source>Runs: {0} before and {1} after. The intervals hold together with 95% confidence.</source>
        <translation>Exécutions : {0} avant et {1} après. Les intervalles valent ensemble à 95 % de confiance.</translation>
    </message>
    <message>
        <source>A run is incomplete, so its times may be too low.</source>
        <translation>Une exécution est incomplète : ses temps peuvent être trop bas.</translation>
    </message>
    <message>
        <source>The devices differ: {0} before, and {1} after.</source>
        <translation>Les périphériques diffèrent : {0} avant, {1} après.</translation>
    </message>
    <message>
        <source>Imported from</source>
        <translation>Importé de</translation>
    </message>
    <message>
        <source>The file has no start times, so the rest of the run is unknown.</source>
        <translation>Le fichier n’a pas d’heures de début : le reste de l’exécution est inconnu.</translation>
    </message>
    <message>
        <source>slower</source>
        <translation>plus lent</translation>
    </message>
    <message>
        <source>faster</source>
        <translation>plus rapide</translation>
    </message>
    <message>
        <source>within noise</source>
        <translation>dans le bruit</translation>
    </message>
    <message>
        <source>new</source>
        <translation>nouveau</translation>
    </message>
    <message>
        <source>gone</source>
        <translation>disparu</translation>
    </message>
    <message>
        <source>untimed</source>
        <translation>sans durée</translation>
    </message>
    <message>
        <source>(all kernels)</source>
        <translation>(tous les noyaux)</translation>
    </message>
    <message>
        <source>(all functions)</source>
        <translation>(toutes les fonctions)</translation>
    </message>
    <message>
        <source>Unknown stream</source>
        <translation>Flux inconnu</translation>
    </message>
    <message>
        <source>{0} takes {1} of the time in kernels: {2} in all.</source>
        <translation>{0} prend {1} du temps des noyaux : {2} en tout.</translation>
    </message>
    <message>
        <source>There is no kernel launch in this data.</source>
        <translation>Ces données ne contiennent aucun lancement de noyau.</translation>
    </message>
    <message>
        <source>No rule found a gain above the noise.</source>
        <translation>Aucune règle n’a trouvé de gain supérieur au bruit.</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Dossier</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>Début</translation>
    </message>
    <message>
        <source>Machines</source>
        <translation>Machines</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>Périphériques</translation>
    </message>
    <message>
        <source>Where the time went</source>
        <translation>Où est passé le temps</translation>
    </message>
    <message>
        <source>Occupancy is unknown where the block or the registers are.</source>
        <translation>L’occupation est inconnue quand le bloc ou les registres le sont.</translation>
    </message>
    <message>
        <source>Advice and occupancy are for the whole run.</source>
        <translation>Les conseils et l’occupation portent sur toute l’exécution.</translation>
    </message>
    <message>
        <source>Basis: measured</source>
        <translation>Base : mesure</translation>
    </message>
    <message>
        <source>Basis: predicted</source>
        <translation>Base : prédiction</translation>
    </message>
    <message>
        <source>{0}: {1} with blocks of {2}, {3} registers and {4} of shared memory. The limit is {5}.</source>
        <translation>{0} : {1} avec des blocs de {2}, {3} registres et {4} de mémoire partagée. La limite : {5}.</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>Conseils</translation>
    </message>
    <message>
        <source>These are the {0} largest rows.</source>
        <translation>Ce sont les {0} lignes les plus importantes.</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>Constats</translation>
    </message>
    <message>
        <source>The run</source>
        <translation>L’exécution</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>Chronologie</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Noyaux</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Source</translation>
    </message>
    <message>
        <source>Design</source>
        <translation>Conception</translation>
    </message>
    <message>
        <source>Call tree</source>
        <translation>Arbre d’appels</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Notes</translation>
    </message>
    <message>
        <source>Data loss</source>
        <translation>Pertes de données</translation>
    </message>
    <message>
        <source>A performance report by Warpline {0}.</source>
        <translation>Un rapport de performance de Warpline {0}.</translation>
    </message>
    <message>
        <source>It covers what starts from {0} to {1}.</source>
        <translation>Il couvre ce qui commence de {0} à {1}.</translation>
    </message>
    <message>
        <source>This data is incomplete, so its totals may be too low. Events known to be lost: {0}.</source>
        <translation>Ces données sont incomplètes : leurs totaux peuvent être trop bas. Événements perdus connus : {0}.</translation>
    </message>
    <message>
        <source>The data has nothing for the chosen sections.</source>
        <translation>Les données n’ont rien pour les sections choisies.</translation>
    </message>
    <message>
        <source>advice {0}</source>
        <translation>conseil {0}</translation>
    </message>
    <message>
        <source>The kernel {0}</source>
        <translation>Le noyau {0}</translation>
    </message>
    <message>
        <source>The file has no start times, so its events are laid end to end.</source>
        <translation>Le fichier n’a pas d’heures de début : ses événements sont mis bout à bout.</translation>
    </message>
    <message>
        <source>From {0} to {1} of a run of {2}.</source>
        <translation>De {0} à {1} d’une exécution de {2}.</translation>
    </message>
    <message>
        <source>Some rows are left out. The window shows them all.</source>
        <translation>Certaines lignes sont omises. La fenêtre les montre toutes.</translation>
    </message>
    <message>
        <source>Occupancy is unknown, since the device is.</source>
        <translation>L’occupation est inconnue, car le périphérique l’est.</translation>
    </message>
    <message>
        <source>{0} is not in the imported file, which has no source text.</source>
        <translation>{0} n’est pas dans le fichier importé, qui ne contient pas de source.</translation>
    </message>
    <message>
        <source>An imported file has no source text.</source>
        <translation>Un fichier importé ne contient pas de source.</translation>
    </message>
    <message>
        <source>The imported file has nothing for this table.</source>
        <translation>Le fichier importé n’a rien pour ce tableau.</translation>
    </message>
    <message>
        <source>far slower runs left out: {0}</source>
        <translation>exécutions bien plus lentes écartées : {0}</translation>
    </message>
    <message>
        <source>The file has only sums, so the median is the mean.</source>
        <translation>Le fichier n’a que des sommes : la médiane est la moyenne.</translation>
    </message>
    <message>
        <source>The file does not tell what devices did.</source>
        <translation>Le fichier ne dit pas ce qu’ont fait les périphériques.</translation>
    </message>
    <message>
        <source>It takes {0} itself, over all threads and ranks.</source>
        <translation>Prend {0} en propre, sur tous les threads et rangs.</translation>
    </message>
    <message>
        <source>No OpenCL, CUDA or MPI call was made.</source>
        <translation>Aucun appel OpenCL, CUDA ou MPI n’a été fait.</translation>
    </message>
    <message>
        <source>There are no samples. Record with --sample.</source>
        <translation>Il n’y a aucun échantillon. Enregistrez avec --sample.</translation>
    </message>
    <message>
        <source>No OpenMP or OpenACC directive ran.</source>
        <translation>Aucune directive OpenMP ou OpenACC n’a été exécutée.</translation>
    </message>
    <message>
        <source>There are no ranks.</source>
        <translation>Il n’y a aucun rang.</translation>
    </message>
    <message>
        <source>There is no collective operation.</source>
        <translation>Il n’y a aucune opération collective.</translation>
    </message>
    <message>
        <source>No rank waited for another.</source>
        <translation>Aucun rang n’en a attendu un autre.</translation>
    </message>
    <message>
        <source>There is no call to follow.</source>
        <translation>Il n’y a aucun appel à suivre.</translation>
    </message>
    <message>
        <source>There are no events.</source>
        <translation>Il n’y a aucun événement.</translation>
    </message>
    <message>
        <source>A profile has only totals. Record a trace for this table.</source>
        <translation>Un profil n’a que des totaux. Enregistrez une trace pour ce tableau.</translation>
    </message>
    <message>
        <source>On devices</source>
        <translation>Sur périphériques</translation>
    </message>
    <message>
        <source>The times of functions are estimated from samples.</source>
        <translation>Les durées des fonctions sont estimées par échantillonnage.</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rang</translation>
    </message>
    <message>
        <source>before {0}</source>
        <translation>avant {0}</translation>
    </message>
    <message>
        <source>Waited</source>
        <translation>Attente</translation>
    </message>
    <message>
        <source>For rank</source>
        <translation>Pour le rang</translation>
    </message>
    <message>
        <source>Cycles</source>
        <translation>Cycles</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>Instructions</translation>
    </message>
    <message>
        <source>Cache misses</source>
        <translation>Défauts de cache</translation>
    </message>
    <message>
        <source>Branch misses</source>
        <translation>Branches mal prédites</translation>
    </message>
    <message>
        <source>Page faults</source>
        <translation>Défauts de page</translation>
    </message>
    <message>
        <source>Hottest line</source>
        <translation>Ligne la plus chaude</translation>
    </message>
    <message>
        <source>These are estimates from samples of CPU time outside the kernel.</source>
        <translation>Ce sont des estimations par échantillonnage du temps CPU hors du système.</translation>
    </message>
    <message>
        <source>CPU time</source>
        <translation>Temps CPU</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>Hôte</translation>
    </message>
    <message>
        <source>Waiting for ranks</source>
        <translation>Attente des rangs</translation>
    </message>
    <message>
        <source>Waiting in directives</source>
        <translation>Attente dans les directives</translation>
    </message>
    <message>
        <source>Device calls</source>
        <translation>Appels aux périphériques</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>Communication</translation>
    </message>
    <message>
        <source>Sent</source>
        <translation>Envoyé</translation>
    </message>
    <message>
        <source>Only the first {0} events of each kind were read. Select a shorter range, or use `warpline show`.</source>
        <translation>Seuls les {0} premiers événements de chaque sorte ont été lus. Choisissez une plage plus courte, ou utilisez `warpline show`.</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>Machine</translation>
    </message>
    <message>
        <source>Work</source>
        <translation>Travail</translation>
    </message>
    <message>
        <source>Communicator</source>
        <translation>Communicateur</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rangs</translation>
    </message>
    <message>
        <source>Mostly for rank</source>
        <translation>Surtout pour le rang</translation>
    </message>
    <message>
        <source>Directive</source>
        <translation>Directive</translation>
    </message>
    <message>
        <source>Imbalance</source>
        <translation>Déséquilibre</translation>
    </message>
    <message>
        <source>Estimated size</source>
        <translation>Taille estimée</translation>
    </message>
    <message>
        <source>Exclude</source>
        <translation>Exclure</translation>
    </message>
    <message>
        <source>Other runtimes</source>
        <translation>Autres runtimes</translation>
    </message>
    <message>
        <source>{0}: samples came faster than they could be read. Lower --sample-rate.</source>
        <translation>{0}&#xa0;: les échantillons sont arrivés trop vite pour être lus. Baissez --sample-rate.</translation>
    </message>
    <message>
        <source>Samples come from a timer, at no more than the kernel&apos;s tick rate, because {0}.</source>
        <translation>Les échantillons viennent d’une minuterie, au plus à la cadence du système. La raison&#xa0;: {0}.</translation>
    </message>
    <message>
        <source>The program handles SIGURG itself, which the sampling timer needs, so samples are missing.</source>
        <translation>Le programme traite lui-même SIGURG, dont la minuterie a besoin&#xa0;; des échantillons manquent donc.</translation>
    </message>
    <message>
        <source>The program has an OpenMP tool of its own, and the runtime serves one. OpenMP is not recorded.</source>
        <translation>Le programme a son propre outil OpenMP, et le runtime n’en sert qu’un. OpenMP n’est pas enregistré.</translation>
    </message>
    <message>
        <source>A runtime reported events that WARPLINE_EVENT had not set up. They are left out.</source>
        <translation>Un runtime a signalé des événements que WARPLINE_EVENT n’avait pas préparés. Ils sont omis.</translation>
    </message>
    <message>
        <source>MPI is not recorded: {0} is neither Open MPI nor one of MPICH&apos;s family. Build the program with one of those.</source>
        <translation>MPI n’est pas enregistré&#xa0;: {0} n’est ni Open MPI ni de la famille de MPICH. Compilez le programme avec l’un d’eux.</translation>
    </message>
    <message>
        <source>MPI_Abort was called by rank {0}.</source>
        <translation>MPI_Abort a été appelé par le rang {0}.</translation>
    </message>
    <message>
        <source>MPI_Finalize was never reached by rank {0}, which crashed, hung or was stopped outside MPI.</source>
        <translation>Le rang {0} n’a jamais atteint MPI_Finalize&#xa0;: il a planté, s’est bloqué ou a été arrêté hors de MPI.</translation>
    </message>
    <message>
        <source>The run ended while rank {0} waited in {1}.</source>
        <translation>L’exécution s’est terminée alors que le rang {0} attendait dans {1}.</translation>
    </message>
    <message>
        <source>Nothing was recorded of rank {0}. It failed at its start, or its machine cannot reach Warpline and the output&apos;s folder under the same paths.</source>
        <translation>Rien n’a été enregistré du rang {0}. Il a échoué au démarrage, ou sa machine n’atteint pas Warpline et le dossier de sortie par les mêmes chemins.</translation>
    </message>
    <message>
        <source>A rank&apos;s recorder died, and left {0}. Open that on its machine, and merge it in with `warpline import`.</source>
        <translation>L’enregistreur d’un rang s’est arrêté en laissant {0}. Ouvrez-le sur sa machine, et fusionnez-le avec `warpline import`.</translation>
    </message>
    <message>
        <source>A clock changed its rate during the run, so {0} receipts were moved to the time of their sending.</source>
        <translation>Une horloge a changé de cadence pendant l’exécution&#xa0;; {0} réceptions ont donc été ramenées à l’heure de leur envoi.</translation>
    </message>
    <message>
        <source>runtime</source>
        <translation>runtime</translation>
    </message>
    <message>
        <source>call</source>
        <translation>appel</translation>
    </message>
    <message>
        <source>directive</source>
        <translation>directive</translation>
    </message>
    <message>
        <source>sample</source>
        <translation>échantillon</translation>
    </message>
    <message>
        <source>communication</source>
        <translation>communication</translation>
    </message>
    <message>
        <source>late-sender</source>
        <translation>émetteur en retard</translation>
    </message>
    <message>
        <source>late-receiver</source>
        <translation>récepteur en retard</translation>
    </message>
    <message>
        <source>wait-at-collective</source>
        <translation>attente à une collective</translation>
    </message>
    <message>
        <source>directives</source>
        <translation>directives</translation>
    </message>
    <message>
        <source>samples</source>
        <translation>échantillons</translation>
    </message>
    <message>
        <source>A profile has no times, so no range of time has events.</source>
        <translation>Un profil n’a pas d’instants&#xa0;; aucune plage n’a donc d’événements.</translation>
    </message>
    <message>
        <source>Hotspots</source>
        <translation>Points chauds</translation>
    </message>
    <message>
        <source>Directives</source>
        <translation>Directives</translation>
    </message>
    <message>
        <source>No sample fell between the devices&apos; work. This needs a device, and --sample.</source>
        <translation>Aucun échantillon n’est tombé entre les travaux des périphériques. Il faut un périphérique, et --sample.</translation>
    </message>
    <message>
        <source>A filter, a range or a pause left calls out. Their waits are missing here, and their time may count as work.</source>
        <translation>Un filtre, une plage ou une pause a omis des appels. Leurs attentes manquent ici, et leur temps peut compter comme travail.</translation>
    </message>
    <message>
        <source>Some ranks did not finish. The calls that never returned have no time, and are not in these sums.</source>
        <translation>Certains rangs n’ont pas fini. Les appels jamais revenus n’ont pas de durée, et manquent dans ces sommes.</translation>
    </message>
    <message>
        <source>A trace of the whole run would take about {0}, and about {1} with the filter that `warpline filter` writes.</source>
        <translation>Une trace de toute l’exécution prendrait environ {0}, et environ {1} avec le filtre qu’écrit `warpline filter`.</translation>
    </message>
    <message>
        <source>The command sets LD_PRELOAD, which takes the collectors of OpenMP and MPI out. Give it to --env instead.</source>
        <translation>La commande définit LD_PRELOAD, ce qui retire les collecteurs OpenMP et MPI. Donnez-le plutôt à --env.</translation>
    </message>
    <message>
        <source>loop entries {0}, trips {1}</source>
        <translation>entrées de boucle {0}, tours {1}</translation>
    </message>
    <message>
        <source>taken {0}, not taken {1}, divergent {2}</source>
        <translation>pris {0}, non pris {1}, divergent {2}</translation>
    </message>
    <message>
        <source>global loads {0} ({1})</source>
        <translation>lectures globales {0} ({1})</translation>
    </message>
    <message>
        <source>global stores {0} ({1})</source>
        <translation>écritures globales {0} ({1})</translation>
    </message>
    <message>
        <source>coalescing ≈ {0}</source>
        <translation>coalescence ≈ {0}</translation>
    </message>
    <message>
        <source>coalescing ≈ {0}, stride {1} bytes</source>
        <translation>coalescence ≈ {0}, pas de {1} octets</translation>
    </message>
    <message>
        <source>local loads {0} ({1})</source>
        <translation>lectures locales {0} ({1})</translation>
    </message>
    <message>
        <source>local stores {0} ({1})</source>
        <translation>écritures locales {0} ({1})</translation>
    </message>
    <message>
        <source>constant loads {0} ({1})</source>
        <translation>lectures constantes {0} ({1})</translation>
    </message>
    <message>
        <source>private loads {0} ({1})</source>
        <translation>lectures privées {0} ({1})</translation>
    </message>
    <message>
        <source>private stores {0} ({1})</source>
        <translation>écritures privées {0} ({1})</translation>
    </message>
    <message>
        <source>half FLOPs {0}</source>
        <translation>FLOP (half) {0}</translation>
    </message>
    <message>
        <source>single FLOPs {0}</source>
        <translation>FLOP (simple) {0}</translation>
    </message>
    <message>
        <source>double FLOPs {0}</source>
        <translation>FLOP (double) {0}</translation>
    </message>
    <message>
        <source>image loads {0}</source>
        <translation>lectures d’image {0}</translation>
    </message>
    <message>
        <source>image stores {0}</source>
        <translation>écritures d’image {0}</translation>
    </message>
    <message>
        <source>atomics {0}</source>
        <translation>opérations atomiques {0}</translation>
    </message>
    <message>
        <source>barriers {0}</source>
        <translation>barrières {0}</translation>
    </message>
    <message>
        <source>never ran</source>
        <translation>jamais exécutée</translation>
    </message>
    <message>
        <source>time {0}</source>
        <translation>temps {0}</translation>
    </message>
    <message>
        <source>time ≈ {0}</source>
        <translation>temps ≈ {0}</translation>
    </message>
    <message>
        <source>work-items {0}</source>
        <translation>work-items {0}</translation>
    </message>
    <message>
        <source>executions {0}</source>
        <translation>exécutions {0}</translation>
    </message>
    <message>
        <source>counted launches {0}</source>
        <translation>lancements comptés {0}</translation>
    </message>
    <message>
        <source>Bound by</source>
        <translation>Limité par</translation>
    </message>
    <message>
        <source>Of the roof</source>
        <translation>Du plafond</translation>
    </message>
    <message>
        <source>FLOP/byte</source>
        <translation>FLOP/octet</translation>
    </message>
    <message>
        <source>GFLOP/s</source>
        <translation>GFLOP/s</translation>
    </message>
    <message>
        <source>A launch</source>
        <translation>Un lancement</translation>
    </message>
    <message>
        <source>Timed</source>
        <translation>Chronométré</translation>
    </message>
    <message>
        <source>Bytes are those that a kernel asks for, so caches can lift it above the roof.</source>
        <translation>Les octets sont ceux que demande un noyau&#xa0;; les caches peuvent donc le porter au-dessus du plafond.</translation>
    </message>
    <message>
        <source>Executions</source>
        <translation>Exécutions</translation>
    </message>
    <message>
        <source>Loads</source>
        <translation>Lectures</translation>
    </message>
    <message>
        <source>Stores</source>
        <translation>Écritures</translation>
    </message>
    <message>
        <source>Taken</source>
        <translation>Pris</translation>
    </message>
    <message>
        <source>Not taken</source>
        <translation>Non pris</translation>
    </message>
    <message>
        <source>Divergent</source>
        <translation>Divergent</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOP</translation>
    </message>
    <message>
        <source>Coalescing ≈</source>
        <translation>Coalescence ≈</translation>
    </message>
    <message>
        <source>Divergent ≈</source>
        <translation>Divergent ≈</translation>
    </message>
    <message>
        <source>Some kernels had too many branches to follow them all, so their divergence is an estimate.</source>
        <translation>Certains noyaux avaient trop de branchements pour tous les suivre&#xa0;; leur divergence est donc estimée.</translation>
    </message>
    <message>
        <source>Stride</source>
        <translation>Pas</translation>
    </message>
    <message>
        <source>Time ≈</source>
        <translation>Temps ≈</translation>
    </message>
    <message>
        <source>Time is estimated from the counts, since the device has no clock that kernels can read.</source>
        <translation>Le temps est estimé d’après les compteurs, car le périphérique n’a pas d’horloge lisible par les noyaux.</translation>
    </message>
    <message>
        <source>Some kernels were not counted. The table of counters has the reasons.</source>
        <translation>Certains noyaux n’ont pas été comptés. La table des compteurs en donne les raisons.</translation>
    </message>
    <message>
        <source>Counted</source>
        <translation>Comptés</translation>
    </message>
    <message>
        <source>Work-items</source>
        <translation>Work-items</translation>
    </message>
    <message>
        <source>Why not</source>
        <translation>Pourquoi pas</translation>
    </message>
    <message>
        <source>FLOPs ≈</source>
        <translation>FLOP ≈</translation>
    </message>
    <message>
        <source>Global memory ≈</source>
        <translation>Mémoire globale ≈</translation>
    </message>
    <message>
        <source>Instrumented</source>
        <translation>Instrumentés</translation>
    </message>
    <message>
        <source>The times leave out instrumented launches.</source>
        <translation>Les temps excluent les lancements instrumentés.</translation>
    </message>
    <message>
        <source>compute</source>
        <translation>calcul</translation>
    </message>
    <message>
        <source>latency</source>
        <translation>latence</translation>
    </message>
    <message>
        <source>bare</source>
        <translation>tel quel</translation>
    </message>
    <message>
        <source>instrumented</source>
        <translation>instrumenté</translation>
    </message>
    <message>
        <source>Warpline instruments a kernel</source>
        <translation>Warpline instrumente un noyau</translation>
    </message>
    <message>
        <source>Not counted: {0}. {1}</source>
        <translation>Non compté&#xa0;: {0}. {1}</translation>
    </message>
    <message>
        <source>More kernels were not counted. `warpline show counters` has the reasons.</source>
        <translation>D’autres noyaux n’ont pas été comptés. `warpline show counters` en donne les raisons.</translation>
    </message>
    <message>
        <source>--counters counts inside OpenCL kernels only. The other kernels were traced as usual.</source>
        <translation>--counters ne compte que dans les noyaux OpenCL. Les autres ont été tracés comme d’habitude.</translation>
    </message>
    <message>
        <source>Nothing was counted, because no kernel&apos;s name matches &quot;{0}&quot;.</source>
        <translation>Rien n’a été compté, car aucun nom de noyau ne correspond à «&#xa0;{0}&#xa0;».</translation>
    </message>
    <message>
        <source>Its program arrived as a binary, which has no source. Where the program caches its builds, turn that off.</source>
        <translation>Son programme est arrivé en binaire, sans source. Si le programme met ses compilations en cache, désactivez ce cache.</translation>
    </message>
    <message>
        <source>It uses {0}, a variable that lives as long as its program.</source>
        <translation>Il utilise {0}, une variable qui vit aussi longtemps que son programme.</translation>
    </message>
    <message>
        <source>Clang cannot parse {0}: {1}.</source>
        <translation>Clang ne peut pas analyser {0}&#xa0;: {1}.</translation>
    </message>
    <message>
        <source>The device&apos;s compiler refused its twin: {0}</source>
        <translation>Le compilateur du périphérique a refusé son jumeau&#xa0;: {0}</translation>
    </message>
    <message>
        <source>Counting inside OpenCL kernels needs Clang 14 or later with libclang. Install the package clang, or set WARPLINE_CLANG to the path of a clang.</source>
        <translation>Compter dans les noyaux OpenCL demande Clang 14 ou plus récent, avec libclang. Installez le paquet clang, ou donnez à WARPLINE_CLANG le chemin d’un clang.</translation>
    </message>
    <message>
        <source>Divergence and coalescing are unknown in a kernel that loops with goto.</source>
        <translation>La divergence et la coalescence sont inconnues dans un noyau qui boucle avec goto.</translation>
    </message>
    <message>
        <source>Divergence and coalescing are unknown on a device without 64-bit atomics.</source>
        <translation>La divergence et la coalescence sont inconnues sur un périphérique sans opérations atomiques 64 bits.</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>Compteurs</translation>
    </message>
    <message>
        <source>Nothing was counted inside kernels. That takes --counters; if it was given, the warnings say why.</source>
        <translation>Rien n’a été compté dans les noyaux. Il faut --counters&#xa0;; si l’option était là, les avertissements disent pourquoi.</translation>
    </message>
    <message>
        <source>A kernel with no bare launch to time is at least this fast, and is judged by its intensity alone.</source>
        <translation>Un noyau sans lancement tel quel à chronométrer est au moins aussi rapide, et n’est jugé que sur son intensité.</translation>
    </message>
    <message>
        <source>No memory access was traced. Record with --memory.</source>
        <translation>Aucun accès mémoire n’a été tracé. Enregistrez avec --memory.</translation>
    </message>
    <message>
        <source>No two threads were seen to share memory. Only --memory looks for that.</source>
        <translation>Aucun partage de mémoire entre threads n’a été vu. Seul --memory le recherche.</translation>
    </message>
    <message>
        <source>No loop was counted. Record with --loops.</source>
        <translation>Aucune boucle n’a été comptée. Enregistrez avec --loops.</translation>
    </message>
    <message>
        <source>No threads were seen to contend for a cache line. Only --memory looks for that.</source>
        <translation>Aucune ligne de cache disputée entre threads n’a été vue. Seul --memory le recherche.</translation>
    </message>
    <message>
        <source>No probe has counted anything. Record with --probes.</source>
        <translation>Aucune sonde n’a rien compté. Enregistrez avec --probes.</translation>
    </message>
    <message>
        <source>No probe has printed anything.</source>
        <translation>Aucune sonde n’a rien affiché.</translation>
    </message>
    <message>
        <source>No function had to be left alone.</source>
        <translation>Aucune fonction n’a dû être laissée de côté.</translation>
    </message>
    <message>
        <source>No number of threads was tried. `warpline tune` does that for OpenMP programs.</source>
        <translation>Aucun nombre de threads n’a été essayé. `warpline tune` le fait pour les programmes OpenMP.</translation>
    </message>
    <message>
        <source>Divisions or roots set its pace: multiply by a reciprocal, or move them out of the loop.</source>
        <translation>Des divisions ou des racines fixent son rythme&#xa0;: multipliez par l’inverse, ou sortez-les de la boucle.</translation>
    </message>
    <message>
        <source>Each trip waits for the one before: keep several partial results, or allow that with omp simd reduction.</source>
        <translation>Chaque tour attend le précédent&#xa0;: gardez plusieurs résultats partiels, ou permettez-le avec omp simd reduction.</translation>
    </message>
    <message>
        <source>Its branches may be hard to predict: sort the data, or select values without a branch.</source>
        <translation>Ses branchements sont peut-être difficiles à prédire&#xa0;: triez les données, ou choisissez les valeurs sans branchement.</translation>
    </message>
    <message>
        <source>It is not vectorised: try -O3 -march=native, and restrict on its pointers.</source>
        <translation>Elle n’est pas vectorisée&#xa0;: essayez -O3 -march=native, et restrict sur ses pointeurs.</translation>
    </message>
    <message>
        <source>It uses 16-byte vectors: -march=native may give it wider ones.</source>
        <translation>Elle utilise des vecteurs de 16 octets&#xa0;: -march=native peut les élargir.</translation>
    </message>
    <message>
        <source>It runs near the core&apos;s limits: do less work, or share it among threads.</source>
        <translation>Elle est proche des limites du cœur&#xa0;: faites moins de travail, ou répartissez-le entre threads.</translation>
    </message>
    <message>
        <source>It takes {0} times what its instructions need: record with --memory={1} to see its strides.</source>
        <translation>Elle prend {0} fois ce qu’exigent ses instructions&#xa0;: enregistrez avec --memory={1} pour voir ses pas.</translation>
    </message>
    <message>
        <source>It is mostly loads and stores: record with --memory={0} to see their strides.</source>
        <translation>Elle fait surtout des lectures et des écritures&#xa0;: enregistrez avec --memory={0} pour voir leurs pas.</translation>
    </message>
    <message>
        <source>Its time is in the functions that it calls: see their loops, or the hotspots.</source>
        <translation>Son temps est dans les fonctions qu’elle appelle&#xa0;: voyez leurs boucles, ou les points chauds.</translation>
    </message>
    <message>
        <source>Its work is in its inner loops: start there.</source>
        <translation>Son travail est dans ses boucles internes&#xa0;: commencez par là.</translation>
    </message>
    <message>
        <source>Loop</source>
        <translation>Boucle</translation>
    </message>
    <message>
        <source>Entries</source>
        <translation>Entrées</translation>
    </message>
    <message>
        <source>Iterations</source>
        <translation>Itérations</translation>
    </message>
    <message>
        <source>Trips</source>
        <translation>Tours</translation>
    </message>
    <message>
        <source>Vector</source>
        <translation>Vecteur</translation>
    </message>
    <message>
        <source>Verdict ≈</source>
        <translation>Verdict ≈</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>Étape suivante</translation>
    </message>
    <message>
        <source>Times are estimated from samples. Most is in the loop at {0}. {1}</source>
        <translation>Les temps sont estimés par échantillonnage. L’essentiel est dans la boucle à {0}. {1}</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>Adresse</translation>
    </message>
    <message>
        <source>Instruction</source>
        <translation>Instruction</translation>
    </message>
    <message>
        <source>Some traces were stopped, only counted, or too large to follow, so sizes are lower bounds.</source>
        <translation>Des traces ont été arrêtées, seulement comptées ou trop grandes&#xa0;: les tailles sont des minorants.</translation>
    </message>
    <message>
        <source>Fits in</source>
        <translation>Tient dans</translation>
    </message>
    <message>
        <source>Access</source>
        <translation>Accès</translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation>Motif</translation>
    </message>
    <message>
        <source>Accesses</source>
        <translation>Accès</translation>
    </message>
    <message>
        <source>Hits</source>
        <translation>Part</translation>
    </message>
    <message>
        <source>Object</source>
        <translation>Objet</translation>
    </message>
    <message>
        <source>Some traces stopped at their limit, so their hits add up to less than all.</source>
        <translation>Des traces se sont arrêtées à leur limite&#xa0;: leurs parts ne font pas le tout.</translation>
    </message>
    <message>
        <source>Accessed</source>
        <translation>Accédé</translation>
    </message>
    <message>
        <source>Working set</source>
        <translation>Ensemble de travail</translation>
    </message>
    <message>
        <source>Reuse</source>
        <translation>Réutilisation</translation>
    </message>
    <message>
        <source>CPU</source>
        <translation>CPU</translation>
    </message>
    <message>
        <source>Of that shared</source>
        <translation>Dont partagé</translation>
    </message>
    <message>
        <source>Store</source>
        <translation>Écriture</translation>
    </message>
    <message>
        <source>Other access</source>
        <translation>Autre accès</translation>
    </message>
    <message>
        <source>Cache lines</source>
        <translation>Lignes de cache</translation>
    </message>
    <message>
        <source>Contended ≈</source>
        <translation>Disputés ≈</translation>
    </message>
    <message>
        <source>Threads share so many lines that only the instructions that return to them most often were searched.</source>
        <translation>Les threads partagent tant de lignes que seules les instructions qui y reviennent le plus ont été examinées.</translation>
    </message>
    <message>
        <source>Between</source>
        <translation>Entre</translation>
    </message>
    <message>
        <source>One</source>
        <translation>L’un</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>L’autre</translation>
    </message>
    <message>
        <source>Both load</source>
        <translation>Les deux lisent</translation>
    </message>
    <message>
        <source>One stores, other loads</source>
        <translation>L’un écrit, l’autre lit</translation>
    </message>
    <message>
        <source>Both store</source>
        <translation>Les deux écrivent</translation>
    </message>
    <message>
        <source>Probe</source>
        <translation>Sonde</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>Texte</translation>
    </message>
    <message>
        <source>As recorded</source>
        <translation>Comme enregistré</translation>
    </message>
    <message>
        <source>Least</source>
        <translation>Minimum</translation>
    </message>
    <message>
        <source>Most</source>
        <translation>Maximum</translation>
    </message>
    <message>
        <source>Failure</source>
        <translation>Échec</translation>
    </message>
    <message>
        <source>memory-bound</source>
        <translation>limitée par la mémoire</translation>
    </message>
    <message>
        <source>compute-bound</source>
        <translation>limitée par le calcul</translation>
    </message>
    <message>
        <source>load</source>
        <translation>lecture</translation>
    </message>
    <message>
        <source>store</source>
        <translation>écriture</translation>
    </message>
    <message>
        <source>irregular</source>
        <translation>irrégulier</translation>
    </message>
    <message>
        <source>false-sharing</source>
        <translation>faux partage</translation>
    </message>
    <message>
        <source>true-sharing</source>
        <translation>vrai partage</translation>
    </message>
    <message>
        <source>threads</source>
        <translation>threads</translation>
    </message>
    <message>
        <source>sockets</source>
        <translation>sockets</translation>
    </message>
    <message>
        <source>numa-nodes</source>
        <translation>nœuds NUMA</translation>
    </message>
    <message>
        <source>gather, not traced</source>
        <translation>gather, non tracé</translation>
    </message>
    <message>
        <source>string, not traced</source>
        <translation>chaîne, non tracée</translation>
    </message>
    <message>
        <source>32-bit address, not traced</source>
        <translation>adresse 32 bits, non tracée</translation>
    </message>
    <message>
        <source>it is shorter than the jump that would lead to its copy</source>
        <translation>elle est plus courte que le saut vers sa copie</translation>
    </message>
    <message>
        <source>other code jumps into its middle</source>
        <translation>un autre code saute en son milieu</translation>
    </message>
    <message>
        <source>it calls a function that must know its caller&apos;s address, such as dlopen or dlsym</source>
        <translation>elle appelle une fonction qui doit connaître l’adresse de son appelant, comme dlopen ou dlsym</translation>
    </message>
    <message>
        <source>it is a part of some function that was not found</source>
        <translation>c’est une partie d’une fonction introuvable</translation>
    </message>
    <message>
        <source>it is called in its middle</source>
        <translation>elle est appelée en son milieu</translation>
    </message>
    <message>
        <source>it holds data, or an instruction that is unknown</source>
        <translation>elle contient des données, ou une instruction inconnue</translation>
    </message>
    <message>
        <source>it has a second entry, {0}</source>
        <translation>elle a une seconde entrée, {0}</translation>
    </message>
    <message>
        <source>it has an indirect jump, and a loop that starts in its first five bytes</source>
        <translation>elle a un saut indirect, et une boucle qui commence dans ses cinq premiers octets</translation>
    </message>
    <message>
        <source>Functions that cannot be moved safely ran without probes: {0}. `warpline show unmoved` has the reasons.</source>
        <translation>Des fonctions impossibles à déplacer sans risque ont tourné sans sondes&#xa0;: {0}. `warpline show unmoved` en donne les raisons.</translation>
    </message>
    <message>
        <source>Some irregular traces stopped at {0} each, and were only counted from there. --trace-limit raises that.</source>
        <translation>Des traces irrégulières se sont arrêtées à {0} chacune, puis n’ont été que comptées. --trace-limit relève ce seuil.</translation>
    </message>
    <message>
        <source>Nothing got a probe, because no function matches. Shells and installed libraries need --modules.</source>
        <translation>Rien n’a reçu de sonde, car aucune fonction ne correspond. Les shells et les bibliothèques installées demandent --modules.</translation>
    </message>
    <message>
        <source>A Lua probe failed, and did not run again on that thread: {0}</source>
        <translation>Une sonde Lua a échoué, et n’a plus tourné sur ce thread&#xa0;: {0}</translation>
    </message>
    <message>
        <source>{0} ran without probes: {1}</source>
        <translation>{0} a tourné sans sondes&#xa0;: {1}</translation>
    </message>
    <message>
        <source>the array</source>
        <translation>ce tableau</translation>
    </message>
    <message>
        <source>Loops</source>
        <translation>Boucles</translation>
    </message>
    <message>
        <source>Probes</source>
        <translation>Sondes</translation>
    </message>
    <message>
        <source>Thread counts</source>
        <translation>Nombres de threads</translation>
    </message>
    <message>
        <source>No CUDA kernel was counted. That takes --counters.</source>
        <translation>Aucun noyau CUDA n’a été compté. Il faut pour cela --counters.</translation>
    </message>
    <message>
        <source>No CUDA kernel was sampled. That takes --counters.</source>
        <translation>Aucun noyau CUDA n’a été échantillonné. Il faut pour cela --counters.</translation>
    </message>
    <message>
        <source>coalescing {0}</source>
        <translation>coalescence {0}</translation>
    </message>
    <message>
        <source>coalescing {0}, stride at least {1} bytes</source>
        <translation>coalescence {0}, pas d’au moins {1} octets</translation>
    </message>
    <message>
        <source>shared loads {0} ({1})</source>
        <translation>lectures partagées {0} ({1})</translation>
    </message>
    <message>
        <source>shared stores {0} ({1})</source>
        <translation>écritures partagées {0} ({1})</translation>
    </message>
    <message>
        <source>{0} of it waiting for {1}</source>
        <translation>dont {0} à attendre {1}</translation>
    </message>
    <message>
        <source>warp instructions {0}</source>
        <translation>instructions de warp {0}</translation>
    </message>
    <message>
        <source>one launch from cold caches: {0}, achieved occupancy {1}, DRAM read {2} and written {3}</source>
        <translation>un lancement à caches froids&#xa0;: {0}, occupation atteinte {1}, DRAM lue {2} et écrite {3}</translation>
    </message>
    <message>
        <source>issuing</source>
        <translation>rien (en émission)</translation>
    </message>
    <message>
        <source>its turn to issue</source>
        <translation>son tour d’émission</translation>
    </message>
    <message>
        <source>global memory</source>
        <translation>la mémoire globale</translation>
    </message>
    <message>
        <source>shared memory or a special function</source>
        <translation>la mémoire partagée ou une fonction spéciale</translation>
    </message>
    <message>
        <source>the previous result</source>
        <translation>le résultat précédent</translation>
    </message>
    <message>
        <source>a barrier</source>
        <translation>une barrière</translation>
    </message>
    <message>
        <source>a memory fence</source>
        <translation>une barrière mémoire</translation>
    </message>
    <message>
        <source>a branch&apos;s target</source>
        <translation>la cible d’un branchement</translation>
    </message>
    <message>
        <source>instructions to be fetched</source>
        <translation>le chargement des instructions</translation>
    </message>
    <message>
        <source>constant memory</source>
        <translation>la mémoire constante</translation>
    </message>
    <message>
        <source>a busy arithmetic unit</source>
        <translation>une unité de calcul occupée</translation>
    </message>
    <message>
        <source>a full queue to shared memory</source>
        <translation>une file pleine vers la mémoire partagée</translation>
    </message>
    <message>
        <source>a full queue to global memory</source>
        <translation>une file pleine vers la mémoire globale</translation>
    </message>
    <message>
        <source>a full queue to textures</source>
        <translation>une file pleine vers les textures</translation>
    </message>
    <message>
        <source>its stores to end</source>
        <translation>la fin de ses écritures</translation>
    </message>
    <message>
        <source>the dispatcher</source>
        <translation>le répartiteur</translation>
    </message>
    <message>
        <source>the end of a sleep</source>
        <translation>la fin d’une pause</translation>
    </message>
    <message>
        <source>the tensor cores</source>
        <translation>les cœurs tensoriels</translation>
    </message>
    <message>
        <source>Offset</source>
        <translation>Décalage</translation>
    </message>
    <message>
        <source>Warps</source>
        <translation>Warps</translation>
    </message>
    <message>
        <source>Mostly waits for</source>
        <translation>Attend surtout</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>Raison</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>Échantillons</translation>
    </message>
    <message>
        <source>The warp waits for</source>
        <translation>Le warp attend</translation>
    </message>
    <message>
        <source>Bytes are DRAM&apos;s, in one launch from cold caches.</source>
        <translation>Les octets sont ceux de la DRAM, pour un lancement à caches froids.</translation>
    </message>
    <message>
        <source>Bytes are DRAM&apos;s, in one launch from cold caches, where that was measured. Else they are those that a kernel asks for.</source>
        <translation>Les octets sont ceux de la DRAM, pour un lancement à caches froids, là où cela a été mesuré. Sinon, ce sont ceux que demande un noyau.</translation>
    </message>
    <message>
        <source>Coalescing</source>
        <translation>Coalescence</translation>
    </message>
    <message>
        <source>Where threads leave a CUDA kernel early, the divergence is the least that it can have been.</source>
        <translation>Là où des threads quittent tôt un noyau CUDA, la divergence est une borne inférieure.</translation>
    </message>
    <message>
        <source>Stride ≥</source>
        <translation>Pas ≥</translation>
    </message>
    <message>
        <source>Time is estimated from the counts where a kernel has no samples.</source>
        <translation>Le temps est estimé d’après les comptes là où un noyau n’a pas d’échantillons.</translation>
    </message>
    <message>
        <source>Achieved</source>
        <translation>Atteinte</translation>
    </message>
    <message>
        <source>DRAM read</source>
        <translation>DRAM lue</translation>
    </message>
    <message>
        <source>Instructions stand in for lines. Compile with -lineinfo to get those.</source>
        <translation>Les instructions tiennent lieu de lignes. Compilez avec -lineinfo pour obtenir celles-ci.</translation>
    </message>
    <message>
        <source>Achieved occupancy and DRAM traffic are unknown. {0}</source>
        <translation>L’occupation atteinte et le trafic DRAM sont inconnus. {0}</translation>
    </message>
    <message>
        <source>Time on lines is estimated, since the GPU took no samples. {0}</source>
        <translation>Le temps des lignes est estimé, car le GPU n’a pris aucun échantillon. {0}</translation>
    </message>
    <message>
        <source>--counters counts inside OpenCL and CUDA kernels only. The other kernels were traced as usual.</source>
        <translation>--counters ne compte que dans les noyaux OpenCL et CUDA. Les autres noyaux ont été tracés comme d’habitude.</translation>
    </message>
    <message>
        <source>A CUDA graph launched it, and only a kernel that is launched by itself can be counted.</source>
        <translation>Un graphe CUDA l’a lancé, et seul un noyau lancé isolément peut être compté.</translation>
    </message>
    <message>
        <source>It is NCCL&apos;s, and waits for other ranks.</source>
        <translation>Il appartient à NCCL et attend d’autres rangs.</translation>
    </message>
    <message>
        <source>It faulted.</source>
        <translation>Il a provoqué une faute.</translation>
    </message>
    <message>
        <source>GPU counters need a permission. Run as root, or load the nvidia module with NVreg_RestrictProfilingToAdminUsers=0.</source>
        <translation>Les compteurs du GPU demandent une autorisation. Lancez en tant que root, ou chargez le module nvidia avec NVreg_RestrictProfilingToAdminUsers=0.</translation>
    </message>
    <message>
        <source>{0} answered {1}. Another profiler may hold the GPU&apos;s counters, or a sandbox may hide them.</source>
        <translation>{0} a répondu {1}. Un autre profileur occupe peut-être les compteurs du GPU, ou un bac à sable les masque.</translation>
    </message>
    <message>
        <source>Counting inside CUDA kernels needs nvdisasm. Install the CUDA toolkit&apos;s, or the Python package nvidia-cuda-nvdisasm, or set WARPLINE_NVDISASM to its path.</source>
        <translation>Compter dans les noyaux CUDA demande nvdisasm. Installez celui de la boîte à outils CUDA ou le paquet Python nvidia-cuda-nvdisasm, ou indiquez son chemin dans WARPLINE_NVDISASM.</translation>
    </message>
    <message>
        <source>Resource</source>
        <translation>Ressource</translation>
    </message>
    <message>
        <source>Predicted time</source>
        <translation>Temps prédit</translation>
    </message>
    <message>
        <source>Recorded</source>
        <translation>Enregistré</translation>
    </message>
    <message>
        <source>A replay needs a trace with the host&apos;s calls, and this recording has none.</source>
        <translation>Un rejeu demande une trace avec les appels de l’hôte, et cet enregistrement n’en a pas.</translation>
    </message>
    <message>
        <source>A replay takes up to {0} events. Record a shorter run.</source>
        <translation>Un rejeu accepte jusqu’à {0} événements. Enregistrez une exécution plus courte.</translation>
    </message>
    <message>
        <source>Without the device&apos;s peaks, or those of the tensor cores that a kernel uses, there is no verdict.</source>
        <translation>Sans les pics du périphérique, ou ceux des cœurs tensoriels qu’utilise un noyau, il n’y a pas de verdict.</translation>
    </message>
    <message>
        <source>A replay needs to know each kernel&apos;s call, which this file does not tell.</source>
        <translation>Un rejeu doit connaître l’appel de chaque noyau, que ce fichier n’indique pas.</translation>
    </message>
    <message>
        <source>Counting inside kernels changes a run&apos;s times. To replay it, record without --counters.</source>
        <translation>Compter dans les noyaux modifie les temps d’une exécution. Pour la rejouer, enregistrez sans --counters.</translation>
    </message>
    <message>
        <source>{0} was copied from elsewhere, and recovering it would read the programs and sources that it names. If the run is yours, set WARPLINE_TRUST_SPOOLS=1.</source>
        <translation>{0} a été copié d’ailleurs, et sa récupération lirait les programmes et les sources qu’il nomme. Si l’exécution est la vôtre, définissez WARPLINE_TRUST_SPOOLS=1.</translation>
    </message>
    <message>
        <source>a page does not match its checksum</source>
        <translation>une page ne correspond pas à sa somme de contrôle</translation>
    </message>
</context>
<context>
    <name>QObject</name>
    <message>
        <source>No editor was found. Give the command for yours.</source>
        <translation>Aucun éditeur n’a été trouvé. Indiquez la commande du vôtre.</translation>
    </message>
    <message>
        <source>Cannot run “%1”.</source>
        <translation>Impossible d’exécuter «&#xa0;%1&#xa0;».</translation>
    </message>
    <message>
        <source>peak %1</source>
        <translation>pic %1</translation>
    </message>
    <message>
        <source>%1 shown</source>
        <translation>%1 affichées</translation>
    </message>
    <message>
        <source>Zoom in to see where this buffer is</source>
        <translation>Zoomez pour voir où se trouve ce tampon</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>en pause</translation>
    </message>
    <message>
        <source>Line %1 of the environment is not NAME=VALUE.</source>
        <translation>La ligne %1 de l’environnement n’est pas de la forme NOM=VALEUR.</translation>
    </message>
    <message>
        <source>Choose a program to record.</source>
        <translation>Choisissez un programme à enregistrer.</translation>
    </message>
    <message>
        <source>The folder %1 does not exist.</source>
        <translation>Le dossier %1 n’existe pas.</translation>
    </message>
    <message>
        <source>Choose at least one collector.</source>
        <translation>Choisissez au moins un collecteur.</translation>
    </message>
</context>
<context>
    <name>warpline::ActivityBar</name>
    <message>
        <source>Progress</source>
        <translation>Progression</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Annuler</translation>
    </message>
    <message>
        <source>Opening %1</source>
        <translation>Ouverture de %1</translation>
    </message>
</context>
<context>
    <name>warpline::AdviceCard</name>
    <message>
        <source>The rule %1. Click to see it on the timeline.</source>
        <translation>La règle %1. Cliquez pour voir l’endroit sur la chronologie.</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>mesuré</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>prédit</translation>
    </message>
    <message>
        <source>Verify…</source>
        <translation>Vérifier…</translation>
    </message>
    <message>
        <source>Run the program again, and measure this</source>
        <translation>Relancer le programme et mesurer ceci</translation>
    </message>
    <message>
        <source>What-if</source>
        <translation>Simuler</translation>
    </message>
    <message>
        <source>Try it in the occupancy calculator</source>
        <translation>Essayer dans le calculateur d’occupation</translation>
    </message>
    <message>
        <source>Apply…</source>
        <translation>Appliquer…</translation>
    </message>
    <message>
        <source>Change the model, and run the program again</source>
        <translation>Modifier le modèle et relancer le programme</translation>
    </message>
    <message>
        <source>Show it in the design</source>
        <translation>Montrer dans la conception</translation>
    </message>
</context>
<context>
    <name>warpline::AdvicePane</name>
    <message>
        <source>Advice</source>
        <translation>Conseils</translation>
    </message>
    <message>
        <source>This advice and its gains are for the start of a long run.</source>
        <translation>Ces conseils et leurs gains portent sur le début d’une longue exécution.</translation>
    </message>
    <message>
        <source>Read more of the run</source>
        <translation>Lire davantage</translation>
    </message>
    <message>
        <source>“warpline advise” lists the rest.</source>
        <translation>«&#xa0;warpline advise&#xa0;» donne la suite.</translation>
    </message>
    <message>
        <source>A rule was skipped: %1</source>
        <translation>Une règle a été ignorée&#xa0;: %1</translation>
    </message>
    <message>
        <source>Tune the hot kernels…</source>
        <translation>Régler les noyaux chauds…</translation>
    </message>
</context>
<context>
    <name>warpline::AdviceStore</name>
    <message>
        <source>Looking for advice</source>
        <translation>Recherche de conseils</translation>
    </message>
    <message>
        <source>Advice comes when the recording has ended.</source>
        <translation>Les conseils viendront à la fin de l’enregistrement.</translation>
    </message>
    <message>
        <source>Looking for advice…</source>
        <translation>Recherche de conseils…</translation>
    </message>
    <message>
        <source>No rule found a gain above the noise.</source>
        <translation>Aucune règle n’a trouvé de gain supérieur au bruit.</translation>
    </message>
    <message>
        <source>The search for advice was cancelled.</source>
        <translation>La recherche de conseils a été annulée.</translation>
    </message>
</context>
<context>
    <name>warpline::BandwidthPane</name>
    <message>
        <source>Reading…</source>
        <translation>Lecture…</translation>
    </message>
    <message>
        <source>Bandwidth against size</source>
        <translation>Débit selon la taille</translation>
    </message>
    <message>
        <source>Reading transfers</source>
        <translation>Lecture des transferts</translation>
    </message>
    <message>
        <source>Size of a copy</source>
        <translation>Taille d’une copie</translation>
    </message>
    <message>
        <source>%1 × %2 at %3</source>
        <translation>%1 × %2 à %3</translation>
    </message>
    <message>
        <source>No copy with a duration here. Select another range, or record a program that copies.</source>
        <translation>Aucune copie avec une durée ici. Sélectionnez une autre plage, ou enregistrez un programme qui copie.</translation>
    </message>
    <message>
        <source>A dot is the mean of the copies of about one size.</source>
        <translation>Un point est la moyenne des copies de taille voisine.</translation>
    </message>
    <message>
        <source>This was not read to its end. Select a range to read again.</source>
        <translation>Ceci n’a pas été lu jusqu’au bout. Sélectionnez une plage pour relire.</translation>
    </message>
</context>
<context>
    <name>warpline::CallPathsPane</name>
    <message>
        <source>Reading call paths</source>
        <translation>Lecture des chemins d’appel</translation>
    </message>
    <message>
        <source>Trees</source>
        <translation>Arbres</translation>
    </message>
    <message>
        <source>Top-down</source>
        <translation>Descendant</translation>
    </message>
    <message>
        <source>Bottom-up</source>
        <translation>Ascendant</translation>
    </message>
    <message>
        <source>Callers</source>
        <translation>Appelants</translation>
    </message>
    <message>
        <source>Highlight</source>
        <translation>Surligner</translation>
    </message>
    <message>
        <source>This was not read to its end. Select a range to read again.</source>
        <translation>Ceci n’a pas été lu jusqu’au bout. Choisissez une plage pour relire.</translation>
    </message>
    <message>
        <source>An open row shows its own part, and a closed one all beneath it.</source>
        <translation>Une ligne ouverte montre sa propre part, une ligne fermée tout ce qu’elle contient.</translation>
    </message>
    <message>
        <source>There is no call path here. Record with sampling, or clear the selected range.</source>
        <translation>Il n’y a ici aucun chemin d’appel. Enregistrez avec échantillonnage, ou effacez la plage choisie.</translation>
    </message>
    <message>
        <source>Only the first events were read. Select a shorter range.</source>
        <translation>Seuls les premiers événements ont été lus. Choisissez une plage plus courte.</translation>
    </message>
    <message>
        <source>Choose a function in another view, to see who calls it.</source>
        <translation>Choisissez une fonction dans une autre vue pour voir qui l’appelle.</translation>
    </message>
    <message>
        <source>No call path has any of this metric.</source>
        <translation>Aucun chemin d’appel n’a de valeur pour cette métrique.</translation>
    </message>
</context>
<context>
    <name>warpline::ChangeDialog</name>
    <message>
        <source>Reading the model</source>
        <translation>Lecture du modèle</translation>
    </message>
    <message>
        <source>Apply and run</source>
        <translation>Appliquer et exécuter</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Annuler</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Annuler</translation>
    </message>
    <message>
        <source>Change the model</source>
        <translation>Modifier le modèle</translation>
    </message>
    <message>
        <source>Undo the change</source>
        <translation>Annuler le changement</translation>
    </message>
    <message>
        <source>Edits %1</source>
        <translation>Modifie %1</translation>
    </message>
    <message>
        <source>Restores %1</source>
        <translation>Restaure %1</translation>
    </message>
    <message>
        <source>Generates again, and builds in %1</source>
        <translation>Génère à nouveau et compile dans %1</translation>
    </message>
    <message>
        <source>Runs %1, in %2</source>
        <translation>Exécute %1, dans %2</translation>
    </message>
    <message>
        <source>This cannot be done</source>
        <translation>C’est impossible</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Arrêter</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Fermer</translation>
    </message>
    <message>
        <source>The change is undone, and the program is built as it was.</source>
        <translation>Le changement est annulé et le programme est compilé comme avant.</translation>
    </message>
    <message>
        <source>It did not work. The cause is below.</source>
        <translation>Cela a échoué. La cause est ci-dessous.</translation>
    </message>
</context>
<context>
    <name>warpline::CodeView</name>
    <message>
        <source>%1 on the device · launches: %2 · copies: %3</source>
        <translation>%1 sur le périphérique · lancements&#xa0;: %2 · copies&#xa0;: %3</translation>
    </message>
    <message>
        <source>About %1 of CPU time, by samples</source>
        <translation>Environ %1 de temps CPU, par échantillonnage</translation>
    </message>
</context>
<context>
    <name>warpline::CommandPalette</name>
    <message>
        <source>Commands</source>
        <translation>Commandes</translation>
    </message>
    <message>
        <source>Type a command, a kernel or an event</source>
        <translation>Tapez une commande, un noyau ou un événement</translation>
    </message>
    <message>
        <source>Find events named “%1”</source>
        <translation>Chercher les événements nommés «&#xa0;%1&#xa0;»</translation>
    </message>
    <message>
        <source>Nothing has these words.</source>
        <translation>Rien ne contient ces mots.</translation>
    </message>
</context>
<context>
    <name>warpline::ComparePane</name>
    <message>
        <source>Comparing</source>
        <translation>Comparaison</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Comparer</translation>
    </message>
    <message>
        <source>More runs after…</source>
        <translation>Autres exécutions après…</translation>
    </message>
    <message>
        <source>Runs before…</source>
        <translation>Exécutions avant…</translation>
    </message>
    <message>
        <source>Export as CSV…</source>
        <translation>Exporter en CSV…</translation>
    </message>
    <message>
        <source>Other runs of the same program as this recording, which show how runs vary</source>
        <translation>D’autres exécutions du même programme, qui montrent leur dispersion</translation>
    </message>
    <message>
        <source>The comparison was cancelled.</source>
        <translation>La comparaison a été annulée.</translation>
    </message>
    <message>
        <source>Choose the runs before the change</source>
        <translation>Choisir les exécutions d’avant le changement</translation>
    </message>
    <message>
        <source>Choose more runs after the change</source>
        <translation>Choisir d’autres exécutions d’après le changement</translation>
    </message>
    <message>
        <source>Choose earlier runs to see what got slower or faster in this one. Several runs a side tell a change from noise.</source>
        <translation>Choisissez des exécutions antérieures pour voir ce qui a ralenti ou accéléré dans celle-ci. Plusieurs exécutions par côté distinguent un changement du bruit.</translation>
    </message>
    <message>
        <source>Compared with %1</source>
        <translation>Comparé à %1</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Lecture…</translation>
    </message>
    <message>
        <source>These runs have nothing to compare.</source>
        <translation>Ces exécutions n’ont rien à comparer.</translation>
    </message>
</context>
<context>
    <name>warpline::CsvExport</name>
    <message>
        <source>Export as CSV</source>
        <translation>Exporter en CSV</translation>
    </message>
    <message>
        <source>CSV files (*.csv)</source>
        <translation>Fichiers CSV (*.csv)</translation>
    </message>
    <message>
        <source>Exporting</source>
        <translation>Exportation</translation>
    </message>
    <message>
        <source>Rows written to %1: %2</source>
        <translation>Lignes écrites dans %1&#xa0;: %2</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>Impossible d’écrire %1&#xa0;: %2</translation>
    </message>
    <message>
        <source>%1 was not written: that was cancelled, or the run ended meanwhile.</source>
        <translation>%1 n’a pas été écrit&#xa0;: l’opération a été annulée, ou l’exécution s’est terminée entre-temps.</translation>
    </message>
</context>
<context>
    <name>warpline::DesignChain</name>
    <message>
        <source>Chain from the design to the launches</source>
        <translation>Chaîne de la conception aux lancements</translation>
    </message>
    <message>
        <source>Hint</source>
        <translation>Conseil</translation>
    </message>
    <message>
        <source>Source line</source>
        <translation>Ligne source</translation>
    </message>
    <message>
        <source>Design</source>
        <translation>Conception</translation>
    </message>
    <message>
        <source>Choose an element, a kernel or a launch to see the chain between them.</source>
        <translation>Choisissez un élément, un noyau ou un lancement pour voir la chaîne qui les relie.</translation>
    </message>
</context>
<context>
    <name>warpline::DesignDiagram</name>
    <message>
        <source>Design diagram</source>
        <translation>Diagramme de la conception</translation>
    </message>
    <message>
        <source>Left and Right choose an element, Enter opens it, and Backspace goes back out.</source>
        <translation>Gauche et Droite choisissent un élément, Entrée l’ouvre et Retour arrière en ressort.</translation>
    </message>
</context>
<context>
    <name>warpline::DesignTree</name>
    <message>
        <source>Design tree</source>
        <translation>Arbre de la conception</translation>
    </message>
    <message>
        <source>Element</source>
        <translation>Élément</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Type</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>Part</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>Avant</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>Total</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>Lancements</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>Copies</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>Détail</translation>
    </message>
</context>
<context>
    <name>warpline::DetailsPane</name>
    <message>
        <source>Details</source>
        <translation>Détails</translation>
    </message>
    <message>
        <source>Click an event on the timeline, or a row of a table.</source>
        <translation>Cliquez sur un événement de la chronologie, ou sur une ligne d’un tableau.</translation>
    </message>
</context>
<context>
    <name>warpline::DockArea</name>
    <message>
        <source>Float or dock this pane</source>
        <translation>Détacher ou ancrer ce panneau</translation>
    </message>
    <message>
        <source>Close this pane</source>
        <translation>Fermer ce panneau</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1&#xa0;: %2</translation>
    </message>
    <message>
        <source>Panes</source>
        <translation>Panneaux</translation>
    </message>
</context>
<context>
    <name>warpline::Document</name>
    <message>
        <source>Part of this recording cannot be read (%1). Copy it again, or record again.</source>
        <translation>Une partie de cet enregistrement est illisible (%1). Recopiez-le, ou enregistrez à nouveau.</translation>
    </message>
</context>
<context>
    <name>warpline::DurationsPane</name>
    <message>
        <source>Histogram of durations</source>
        <translation>Histogramme des durées</translation>
    </message>
    <message>
        <source>Duration over time</source>
        <translation>Durée au cours du temps</translation>
    </message>
    <message>
        <source>Reading durations</source>
        <translation>Lecture des durées</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Lecture…</translation>
    </message>
    <message>
        <source>Select a kernel to see how long its launches take.</source>
        <translation>Sélectionnez un noyau pour voir combien de temps prennent ses lancements.</translation>
    </message>
    <message>
        <source>This kernel has no timed launch in the selected range.</source>
        <translation>Ce noyau n’a aucun lancement chronométré dans la plage sélectionnée.</translation>
    </message>
    <message>
        <source>%1 × %2 · median %3 · 99% within %4</source>
        <translation>%1 × %2 · médiane %3 · 99% sous %4</translation>
    </message>
    <message>
        <source>estimates, within 1%</source>
        <translation>estimations, à 1&#xa0;% près</translation>
    </message>
    <message>
        <source>Launches: %1</source>
        <translation>Lancements&#xa0;: %1</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>Lancements</translation>
    </message>
    <message>
        <source>%1 on average, around %2</source>
        <translation>%1 en moyenne, vers %2</translation>
    </message>
    <message>
        <source>%1, at %2</source>
        <translation>%1, à %2</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>Durée</translation>
    </message>
    <message>
        <source>An outlier: %1, at %2. Click to see it.</source>
        <translation>Une valeur aberrante&#xa0;: %1, à %2. Cliquez pour la voir.</translation>
    </message>
    <message>
        <source>This was not read to its end. Select a range to read again.</source>
        <translation>Ceci n’a pas été lu jusqu’au bout. Sélectionnez une plage pour relire.</translation>
    </message>
</context>
<context>
    <name>warpline::FlameView</name>
    <message>
        <source>Flame graph</source>
        <translation>Graphe en flammes</translation>
    </message>
    <message>
        <source>All: %1</source>
        <translation>Tout&#xa0;: %1</translation>
    </message>
</context>
<context>
    <name>warpline::LaunchDialog</name>
    <message>
        <source>Record</source>
        <translation>Enregistrer</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Arrêter</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Fermer</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>Parcourir…</translation>
    </message>
    <message>
        <source>Program</source>
        <translation>Programme</translation>
    </message>
    <message>
        <source>An executable, or a command on PATH</source>
        <translation>Un exécutable, ou une commande du PATH</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>Arguments</translation>
    </message>
    <message>
        <source>Quoted as in a shell</source>
        <translation>Avec des guillemets comme dans un shell</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Dossier</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>Environnement</translation>
    </message>
    <message>
        <source>NAME=VALUE, one a line</source>
        <translation>NOM=VALEUR, un par ligne</translation>
    </message>
    <message>
        <source>Save as</source>
        <translation>Fichier</translation>
    </message>
    <message>
        <source>Named after the program, in its folder</source>
        <translation>Nommé d’après le programme, dans son dossier</translation>
    </message>
    <message>
        <source>Keep as</source>
        <translation>Garder sous</translation>
    </message>
    <message>
        <source>A name keeps this launch on the welcome page</source>
        <translation>Un nom garde ce lancement sur la page d’accueil</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>Garder</translation>
    </message>
    <message>
        <source>Call stacks</source>
        <translation>Piles d’appels</translation>
    </message>
    <message>
        <source>Every CUDA call</source>
        <translation>Tous les appels CUDA</translation>
    </message>
    <message>
        <source>Collectors</source>
        <translation>Collecteurs</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Noyaux</translation>
    </message>
    <message>
        <source>A regular expression; by default the hot kernels</source>
        <translation>Une expression régulière&#xa0;; par défaut les noyaux chauds</translation>
    </message>
    <message>
        <source>The program is recorded once, and other blocks are then tried in disposable processes. A CUDA program runs again as far as the launch, so its side effects up to there repeat.</source>
        <translation>Le programme est enregistré une fois, puis d’autres blocs sont essayés dans des processus jetables. Un programme CUDA est relancé jusqu’au lancement&#xa0;: ses effets de bord jusque-là se répètent.</translation>
    </message>
    <message>
        <source>Verify by measuring</source>
        <translation>Vérifier par la mesure</translation>
    </message>
    <message>
        <source>Record a program</source>
        <translation>Enregistrer un programme</translation>
    </message>
    <message>
        <source>Give a program and a name to keep it by.</source>
        <translation>Indiquez un programme et un nom sous lequel le garder.</translation>
    </message>
    <message>
        <source>It is on the welcome page now.</source>
        <translation>Il figure maintenant sur la page d’accueil.</translation>
    </message>
    <message>
        <source>%1 already exists. Choose another name.</source>
        <translation>%1 existe déjà. Choisissez un autre nom.</translation>
    </message>
    <message>
        <source>Kill</source>
        <translation>Tuer</translation>
    </message>
    <message>
        <source>Stop the program first. What was recorded is kept.</source>
        <translation>Arrêtez d’abord le programme. Ce qui a été enregistré est conservé.</translation>
    </message>
    <message>
        <source>No recording was made; the output says why.</source>
        <translation>Aucun enregistrement n’a été fait&#xa0;; la sortie dit pourquoi.</translation>
    </message>
    <message>
        <source>The program ended with status %1. Its recording is open.</source>
        <translation>Le programme s’est terminé avec le code %1. Son enregistrement est ouvert.</translation>
    </message>
    <message>
        <source>Tuning…</source>
        <translation>Réglage…</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>Régler</translation>
    </message>
    <message>
        <source>Recording…</source>
        <translation>Enregistrement…</translation>
    </message>
    <message>
        <source>Host samples</source>
        <translation>Échantillons de l’hôte</translation>
    </message>
    <message>
        <source>Totals only</source>
        <translation>Totaux seulement</translation>
    </message>
    <message>
        <source>A profile, whose size does not grow with the length of the run</source>
        <translation>Un profil, dont la taille ne croît pas avec la durée de l’exécution</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>Machine</translation>
    </message>
    <message>
        <source>This one; or user@host, reached by ssh with a key</source>
        <translation>Celle-ci&#xa0;; ou utilisateur@machine, par ssh avec une clé</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>Filtre</translation>
    </message>
    <message>
        <source>A file that names the events to count only</source>
        <translation>Un fichier qui nomme les événements à seulement compter</translation>
    </message>
    <message>
        <source>Kernel counters</source>
        <translation>Compteurs de noyau</translation>
    </message>
    <message>
        <source>Host loops</source>
        <translation>Boucles de l’hôte</translation>
    </message>
    <message>
        <source>Time, entries and trips of each loop in the program&apos;s own code</source>
        <translation>Temps, entrées et tours de chaque boucle du code propre au programme</translation>
    </message>
    <message>
        <source>Memory traces</source>
        <translation>Traces mémoire</translation>
    </message>
    <message>
        <source>The addresses that the program&apos;s own code uses. It then runs several times as long</source>
        <translation>Les adresses qu’utilise le code propre au programme. Il dure alors plusieurs fois plus longtemps</translation>
    </message>
    <message>
        <source>Functions</source>
        <translation>Fonctions</translation>
    </message>
    <message>
        <source>A regular expression, for host loops and memory traces; by default all</source>
        <translation>Une expression régulière, pour les boucles et les traces&#xa0;; par défaut toutes</translation>
    </message>
    <message>
        <source>Probes</source>
        <translation>Sondes</translation>
    </message>
    <message>
        <source>A Lua script that instruments the host&apos;s code</source>
        <translation>Un script Lua qui instrumente le code de l’hôte</translation>
    </message>
    <message>
        <source>Branches, memory and FLOPs on each line of OpenCL and CUDA kernels</source>
        <translation>Branchements, mémoire et FLOP de chaque ligne des noyaux OpenCL et CUDA</translation>
    </message>
</context>
<context>
    <name>warpline::LinkedTrees</name>
    <message>
        <source>Metric</source>
        <translation>Métrique</translation>
    </message>
    <message>
        <source>Call path</source>
        <translation>Chemin d’appel</translation>
    </message>
    <message>
        <source>System</source>
        <translation>Système</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>Machine</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rang %1</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>Processus</translation>
    </message>
    <message>
        <source>Main thread</source>
        <translation>Thread principal</translation>
    </message>
    <message>
        <source>Thread %1</source>
        <translation>Thread %1</translation>
    </message>
    <message>
        <source>Device %1, stream %2</source>
        <translation>Périphérique %1, flux %2</translation>
    </message>
</context>
<context>
    <name>warpline::LoopTree</name>
    <message>
        <source>Loops</source>
        <translation>Boucles</translation>
    </message>
    <message>
        <source>Loop</source>
        <translation>Boucle</translation>
    </message>
    <message>
        <source>Time ≈</source>
        <translation>Temps ≈</translation>
    </message>
    <message>
        <source>Verdict ≈</source>
        <translation>Verdict ≈</translation>
    </message>
    <message>
        <source>Trips</source>
        <translation>Tours</translation>
    </message>
    <message>
        <source>Line %1</source>
        <translation>Ligne %1</translation>
    </message>
</context>
<context>
    <name>warpline::LoopsPane</name>
    <message>
        <source>Machine code</source>
        <translation>Code machine</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Lecture…</translation>
    </message>
    <message>
        <source>Reading loops</source>
        <translation>Lecture des boucles</translation>
    </message>
    <message>
        <source>The loop&apos;s source</source>
        <translation>Source de la boucle</translation>
    </message>
    <message>
        <source>A trip: %1 instructions, %2 loads, %3 stores, %4 FLOPs, %5.</source>
        <translation>Un tour&#xa0;: %1 instructions, %2 lectures, %3 écritures, %4 FLOP, %5.</translation>
    </message>
    <message>
        <source>vectors of %1 bytes</source>
        <translation>vecteurs de %1 octets</translation>
    </message>
    <message>
        <source>no vectors</source>
        <translation>pas de vecteurs</translation>
    </message>
    <message>
        <source>Entries: %1.</source>
        <translation>Entrées&#xa0;: %1.</translation>
    </message>
</context>
<context>
    <name>warpline::MachineCodeView</name>
    <message>
        <source>Machine code</source>
        <translation>Code machine</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Temps</translation>
    </message>
    <message>
        <source>Warps</source>
        <translation>Warps</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Ligne</translation>
    </message>
    <message>
        <source>Offset</source>
        <translation>Décalage</translation>
    </message>
    <message>
        <source>Instruction</source>
        <translation>Instruction</translation>
    </message>
    <message>
        <source>Mostly waits for</source>
        <translation>Attend surtout</translation>
    </message>
</context>
<context>
    <name>warpline::MainWindow</name>
    <message>
        <source>Cannot open the recording</source>
        <translation>Impossible d’ouvrir l’enregistrement</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Fichier</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>É&amp;dition</translation>
    </message>
    <message>
        <source>&amp;Record</source>
        <translation>&amp;Enregistrer</translation>
    </message>
    <message>
        <source>&amp;Timeline</source>
        <translation>&amp;Chronologie</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Affichage</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>A&amp;ide</translation>
    </message>
    <message>
        <source>Keys of the timeline</source>
        <translation>Touches de la chronologie</translation>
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
        <translation>W, S ou la molette&#xa0;: zoomer
A, D ou glisser&#xa0;: se déplacer
F&#xa0;: zoomer sur la sélection
Début&#xa0;: toute l’exécution
Glisser sur la règle, ou avec Maj&#xa0;: sélectionner une plage
R&#xa0;: sélectionner ce qui est affiché
Échap&#xa0;: effacer la plage, puis la sélection
Haut, Bas&#xa0;: choisir une ligne
Espace&#xa0;: la replier
P&#xa0;: l’épingler
Virgule, point&#xa0;: son événement précédent ou suivant
B&#xa0;: poser un signet</translation>
    </message>
    <message>
        <source>About Warpline</source>
        <translation>À propos de Warpline</translation>
    </message>
    <message>
        <source>Warpline %1
A profiler for programs that use GPUs.
Its French and German are model-translated.

MIT licence. This program links QCustomPlot, and so is under the GPL 3.</source>
        <translation>Warpline %1
Un profileur pour les programmes qui utilisent des GPU.
Le français et l’allemand ont été traduits par un modèle de langage.

Licence MIT. Ce programme est lié à QCustomPlot, et relève donc de la GPL 3.</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>Ouvrir…</translation>
    </message>
    <message>
        <source>Open recent</source>
        <translation>Fichiers récents</translation>
    </message>
    <message>
        <source>Save a copy…</source>
        <translation>Sauver une copie…</translation>
    </message>
    <message>
        <source>Close the recording</source>
        <translation>Fermer l’enregistrement</translation>
    </message>
    <message>
        <source>Editor and source folders…</source>
        <translation>Éditeur et dossiers des sources…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>Quitter</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Annuler</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>Rétablir</translation>
    </message>
    <message>
        <source>Add a note…</source>
        <translation>Ajouter une note…</translation>
    </message>
    <message>
        <source>Find events</source>
        <translation>Chercher</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>Résultat suivant</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>Résultat précédent</translation>
    </message>
    <message>
        <source>Command palette…</source>
        <translation>Palette de commandes…</translation>
    </message>
    <message>
        <source>Record a program…</source>
        <translation>Enregistrer un programme…</translation>
    </message>
    <message>
        <source>Record…</source>
        <translation>Enregistrer…</translation>
    </message>
    <message>
        <source>Run again</source>
        <translation>Relancer</translation>
    </message>
    <message>
        <source>Tune the hot kernels…</source>
        <translation>Régler les noyaux chauds…</translation>
    </message>
    <message>
        <source>Pause capture</source>
        <translation>Suspendre la capture</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Arrêter</translation>
    </message>
    <message>
        <source>Resume capture</source>
        <translation>Reprendre la capture</translation>
    </message>
    <message>
        <source>Kill</source>
        <translation>Tuer</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>Zoom avant</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>Zoom arrière</translation>
    </message>
    <message>
        <source>Zoom to the selection</source>
        <translation>Zoomer sur la sélection</translation>
    </message>
    <message>
        <source>Show the whole run</source>
        <translation>Afficher toute l’exécution</translation>
    </message>
    <message>
        <source>Select the range that is shown</source>
        <translation>Sélectionner la plage affichée</translation>
    </message>
    <message>
        <source>Clear the range</source>
        <translation>Effacer la plage</translation>
    </message>
    <message>
        <source>Add a bookmark</source>
        <translation>Ajouter un signet</translation>
    </message>
    <message>
        <source>Next bookmark</source>
        <translation>Signet suivant</translation>
    </message>
    <message>
        <source>Previous bookmark</source>
        <translation>Signet précédent</translation>
    </message>
    <message>
        <source>Fold all</source>
        <translation>Tout replier</translation>
    </message>
    <message>
        <source>Unfold all</source>
        <translation>Tout déplier</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1&#xa0;: %2</translation>
    </message>
    <message>
        <source>Panes</source>
        <translation>Panneaux</translation>
    </message>
    <message>
        <source>Reset the layout</source>
        <translation>Réinitialiser la disposition</translation>
    </message>
    <message>
        <source>Next recording</source>
        <translation>Enregistrement suivant</translation>
    </message>
    <message>
        <source>Previous recording</source>
        <translation>Enregistrement précédent</translation>
    </message>
    <message>
        <source>Occupancy calculator</source>
        <translation>Calculateur d’occupation</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>Thème</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>Comme le système</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>Clair</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>Sombre</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Langue</translation>
    </message>
    <message>
        <source>recording</source>
        <translation>enregistrement</translation>
    </message>
    <message>
        <source>kernel</source>
        <translation>noyau</translation>
    </message>
    <message>
        <source>none lost</source>
        <translation>aucun perdu</translation>
    </message>
    <message>
        <source>may be incomplete</source>
        <translation>peut-être incomplet</translation>
    </message>
    <message>
        <source>capture is paused</source>
        <translation>capture suspendue</translation>
    </message>
    <message>
        <source>%1 lost</source>
        <translation>%1 perdus</translation>
    </message>
    <message>
        <source>%1 · %2 events · %3</source>
        <translation>%1 · %2 événements · %3</translation>
    </message>
    <message>
        <source>Toolbar</source>
        <translation>Barre d’outils</translation>
    </message>
    <message>
        <source>Open recordings</source>
        <translation>Enregistrements ouverts</translation>
    </message>
    <message>
        <source>Welcome</source>
        <translation>Accueil</translation>
    </message>
    <message>
        <source>The tables keep to this range of time. Click to clear it.</source>
        <translation>Les tableaux se limitent à cette plage de temps. Cliquez pour l’effacer.</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Rechercher</translation>
    </message>
    <message>
        <source>Close this recording</source>
        <translation>Fermer cet enregistrement</translation>
    </message>
    <message>
        <source>Open a recording</source>
        <translation>Ouvrir un enregistrement</translation>
    </message>
    <message>
        <source>The notes on %1 are not saved: %2.</source>
        <translation>Les notes sur %1 ne sont pas sauvées&#xa0;: %2.</translation>
    </message>
    <message>
        <source>it is still being recorded</source>
        <translation>l’enregistrement est encore en cours</translation>
    </message>
    <message>
        <source>Discard the notes</source>
        <translation>Abandonner les notes</translation>
    </message>
    <message>
        <source>A program is being recorded. Stop it, keep its recording, and close?</source>
        <translation>Un programme est en cours d’enregistrement. L’arrêter, garder son enregistrement et fermer&#xa0;?</translation>
    </message>
    <message>
        <source>Stop and close</source>
        <translation>Arrêter et fermer</translation>
    </message>
    <message>
        <source>An export, a copy or a query is still running.</source>
        <translation>Une exportation, une copie ou une requête est encore en cours.</translation>
    </message>
    <message>
        <source>Give it up</source>
        <translation>Abandonner</translation>
    </message>
    <message>
        <source>pane</source>
        <translation>panneau</translation>
    </message>
    <message>
        <source>Import and merge…</source>
        <translation>Importer et fusionner…</translation>
    </message>
    <message>
        <source>Write a report…</source>
        <translation>Écrire un rapport…</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Exporter</translation>
    </message>
    <message>
        <source>Export for %1…</source>
        <translation>Exporter pour %1…</translation>
    </message>
    <message>
        <source>Compare with earlier runs…</source>
        <translation>Comparer à des exécutions antérieures…</translation>
    </message>
    <message>
        <source>Recordings and traces (%1);;All files (*)</source>
        <translation>Enregistrements et traces (%1);;Tous les fichiers (*)</translation>
    </message>
    <message>
        <source>Choose the files to merge</source>
        <translation>Choisir les fichiers à fusionner</translation>
    </message>
    <message>
        <source>Save the merged recording</source>
        <translation>Sauvegarder l’enregistrement fusionné</translation>
    </message>
    <message>
        <source>Recordings (*.warpline)</source>
        <translation>Enregistrements (*.warpline)</translation>
    </message>
    <message>
        <source>That is the open file. Choose another name.</source>
        <translation>C’est le fichier ouvert. Choisissez un autre nom.</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>%1 écrit</translation>
    </message>
    <message>
        <source>Performance model</source>
        <translation>Modèle de performance</translation>
    </message>
</context>
<context>
    <name>warpline::MatrixPane</name>
    <message>
        <source>Reading messages</source>
        <translation>Lecture des messages</translation>
    </message>
    <message>
        <source>Communication matrix</source>
        <translation>Matrice de communication</translation>
    </message>
    <message>
        <source>From rank</source>
        <translation>Du rang</translation>
    </message>
    <message>
        <source>From rank %1 to rank %2
Messages: %3, of %4 in all</source>
        <translation>Du rang %1 au rang %2
Messages&#xa0;: %3, soit %4 en tout</translation>
    </message>
    <message>
        <source>To rank</source>
        <translation>Au rang</translation>
    </message>
    <message>
        <source>There is no message between ranks here.</source>
        <translation>Il n’y a ici aucun message entre rangs.</translation>
    </message>
</context>
<context>
    <name>warpline::MatrixView</name>
    <message>
        <source>Reading…</source>
        <translation>Lecture…</translation>
    </message>
</context>
<context>
    <name>warpline::Minimap</name>
    <message>
        <source>Reading the timeline</source>
        <translation>Lecture de la chronologie</translation>
    </message>
    <message>
        <source>The whole run</source>
        <translation>Toute l’exécution</translation>
    </message>
    <message>
        <source>How busy the devices are over the whole run. Drag to move the timeline.</source>
        <translation>L’activité des périphériques sur toute l’exécution. Glissez pour déplacer la chronologie.</translation>
    </message>
</context>
<context>
    <name>warpline::ModelWindow</name>
    <message>
        <source>Performance model</source>
        <translation>Modèle de performance</translation>
    </message>
</context>
<context>
    <name>warpline::NoteDialog</name>
    <message>
        <source>Range %1</source>
        <translation>Plage %1</translation>
    </message>
    <message>
        <source>Bookmark at %1</source>
        <translation>Signet à %1</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1 à %2</translation>
    </message>
    <message>
        <source>Kernel %1</source>
        <translation>Noyau %1</translation>
    </message>
    <message>
        <source>Line %1</source>
        <translation>Ligne %1</translation>
    </message>
    <message>
        <source>Add a note</source>
        <translation>Ajouter une note</translation>
    </message>
    <message>
        <source>Edit the note</source>
        <translation>Modifier la note</translation>
    </message>
    <message>
        <source>What the note is about</source>
        <translation>Le sujet de la note</translation>
    </message>
    <message>
        <source>The note</source>
        <translation>La note</translation>
    </message>
    <message>
        <source>What did you notice? Ctrl+Enter saves it in the recording.</source>
        <translation>Qu’avez-vous remarqué&#xa0;? Ctrl+Entrée le sauve dans l’enregistrement.</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Sauver</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Annuler</translation>
    </message>
</context>
<context>
    <name>warpline::Notebook</name>
    <message>
        <source>Add note</source>
        <translation>Ajouter une note</translation>
    </message>
    <message>
        <source>Edit note</source>
        <translation>Modifier la note</translation>
    </message>
    <message>
        <source>Delete note</source>
        <translation>Supprimer la note</translation>
    </message>
    <message>
        <source>the file was deleted, moved or replaced</source>
        <translation>le fichier a été supprimé, déplacé ou remplacé</translation>
    </message>
    <message>
        <source>the file is read-only</source>
        <translation>le fichier est en lecture seule</translation>
    </message>
    <message>
        <source>the file is another tool&apos;s</source>
        <translation>le fichier est celui d’un autre outil</translation>
    </message>
</context>
<context>
    <name>warpline::NotesPane</name>
    <message>
        <source>Notes</source>
        <translation>Notes</translation>
    </message>
    <message>
        <source>Add a note…</source>
        <translation>Ajouter une note…</translation>
    </message>
    <message>
        <source>Edit the note (F2)</source>
        <translation>Modifier la note (F2)</translation>
    </message>
    <message>
        <source>Delete the note (Del)</source>
        <translation>Supprimer la note (Suppr)</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Annuler</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>Rétablir</translation>
    </message>
    <message>
        <source>Select an event, a range, a kernel or a line, and press Ctrl+N to write a note on it. B on the timeline sets a bookmark. Both are saved in the recording.</source>
        <translation>Sélectionnez un événement, une plage, un noyau ou une ligne, et faites Ctrl+N pour y écrire une note. B sur la chronologie pose un signet. Les deux sont sauvés dans l’enregistrement.</translation>
    </message>
</context>
<context>
    <name>warpline::OccupancyChart</name>
    <message>
        <source>Occupancy by %1</source>
        <translation>Occupation selon&#xa0;: %1</translation>
    </message>
    <message>
        <source>The large dot is the current point, and the small ones are the first two maxima. Click to move.</source>
        <translation>Le gros point est la position actuelle, et les petits sont les deux premiers maxima. Cliquez pour le déplacer.</translation>
    </message>
</context>
<context>
    <name>warpline::OccupancyPane</name>
    <message>
        <source>Occupancy calculator</source>
        <translation>Calculateur d’occupation</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Périph.</translation>
    </message>
    <message>
        <source>Block size</source>
        <translation>Taille de bloc</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>Registres</translation>
    </message>
    <message>
        <source>Shared bytes</source>
        <translation>Octets partagés</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>inconnu</translation>
    </message>
    <message>
        <source>Items</source>
        <translation>Éléments</translation>
    </message>
    <message>
        <source>Occupancy</source>
        <translation>Occupation</translation>
    </message>
    <message>
        <source>Threads a block</source>
        <translation>Threads par bloc</translation>
    </message>
    <message>
        <source>Registers a thread</source>
        <translation>Registres par thread</translation>
    </message>
    <message>
        <source>Shared KiB a block</source>
        <translation>KiB partagés par bloc</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 sur %2</translation>
    </message>
    <message>
        <source>Suggested: a grid of %1 with blocks of %2</source>
        <translation>Suggestion&#xa0;: une grille de %1 avec des blocs de %2</translation>
    </message>
    <message>
        <source>The recorded launch cannot run on this device</source>
        <translation>Le lancement enregistré ne peut pas s’exécuter sur ce périphérique</translation>
    </message>
    <message>
        <source>Predicted: %1 of the recorded launch&apos;s time here</source>
        <translation>Prédit&#xa0;: %1 du temps du lancement enregistré ici</translation>
    </message>
    <message>
        <source>Recorded: %1</source>
        <translation>Enregistré&#xa0;: %1</translation>
    </message>
    <message>
        <source>Predicted: %1, from %2 (%3)</source>
        <translation>Prédit&#xa0;: %1 au lieu de %2 (%3)</translation>
    </message>
    <message>
        <source>Choose a GPU above to see what this launch would do there.</source>
        <translation>Choisissez un GPU ci-dessus pour voir ce que ce lancement y ferait.</translation>
    </message>
    <message>
        <source>The driver reports no registers. Give them above.</source>
        <translation>Le pilote n’indique pas les registres. Donnez-les ci-dessus.</translation>
    </message>
    <message>
        <source>The driver chose this kernel&apos;s block, and does not tell which.</source>
        <translation>Le pilote a choisi le bloc de ce noyau, sans dire lequel.</translation>
    </message>
    <message>
        <source>A device was left out: %1</source>
        <translation>Un périphérique a été écarté&#xa0;: %1</translation>
    </message>
    <message>
        <source>warps</source>
        <translation>warps</translation>
    </message>
    <message>
        <source>blocks</source>
        <translation>blocs</translation>
    </message>
    <message>
        <source>registers</source>
        <translation>registres</translation>
    </message>
    <message>
        <source>shared memory</source>
        <translation>mémoire partagée</translation>
    </message>
    <message>
        <source>1 block</source>
        <translation>1 bloc</translation>
    </message>
    <message>
        <source>%1 blocks</source>
        <translation>%1 blocs</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 de %2</translation>
    </message>
    <message>
        <source>%1 an SM · limit: %2</source>
        <translation>%1 par SM · limite&#xa0;: %2</translation>
    </message>
    <message>
        <source>%1 waves, the last %2 full</source>
        <translation>%1 vagues, la dernière remplie à %2</translation>
    </message>
    <message>
        <source>Achieved as recorded: %1</source>
        <translation>Atteinte à l’enregistrement&#xa0;: %1</translation>
    </message>
</context>
<context>
    <name>warpline::OutputView</name>
    <message>
        <source>The program&apos;s output</source>
        <translation>La sortie du programme</translation>
    </message>
    <message>
        <source>The output of a program that is recorded from this window appears here.</source>
        <translation>La sortie d’un programme enregistré depuis cette fenêtre apparaît ici.</translation>
    </message>
</context>
<context>
    <name>warpline::OverviewPane</name>
    <message>
        <source>Where the time went</source>
        <translation>Où est passé le temps</translation>
    </message>
    <message>
        <source>Top kernels</source>
        <translation>Principaux noyaux</translation>
    </message>
    <message>
        <source>Top advice</source>
        <translation>Principaux conseils</translation>
    </message>
    <message>
        <source>Reading the overview</source>
        <translation>Lecture de l’aperçu</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>Aperçu</translation>
    </message>
    <message>
        <source>%1 selected</source>
        <translation>Sélection de %1</translation>
    </message>
    <message>
        <source>Events lost: %1. The figures here leave them out.</source>
        <translation>Événements perdus&#xa0;: %1. Les chiffres ne les comptent pas.</translation>
    </message>
    <message>
        <source>Still recording. Any loss is reported at the end.</source>
        <translation>Enregistrement en cours. Toute perte sera signalée à la fin.</translation>
    </message>
    <message>
        <source>No event was lost.</source>
        <translation>Aucun événement n’a été perdu.</translation>
    </message>
    <message>
        <source>This recording may be incomplete.</source>
        <translation>Cet enregistrement est peut-être incomplet.</translation>
    </message>
    <message>
        <source>At least one kernel runs.</source>
        <translation>Au moins un noyau s’exécute.</translation>
    </message>
    <message>
        <source>A copy runs, and no kernel.</source>
        <translation>Une copie s’exécute, et aucun noyau.</translation>
    </message>
    <message>
        <source>Before the first work of a device and after the last: starting up, building, writing results.</source>
        <translation>Avant le premier travail d’un périphérique et après le dernier&#xa0;: démarrage, compilation, écriture des résultats.</translation>
    </message>
    <message>
        <source>Between those, no device has work: the host computes, or has not launched the next yet.</source>
        <translation>Entre les deux, aucun périphérique n’a de travail&#xa0;: l’hôte calcule, ou n’a pas encore lancé la suite.</translation>
    </message>
    <message>
        <source>Capture was paused.</source>
        <translation>La capture était suspendue.</translation>
    </message>
    <message>
        <source>Where the time went (estimated)</source>
        <translation>Où est passé le temps (estimé)</translation>
    </message>
    <message>
        <source>No kernel starts in the selected range.</source>
        <translation>Aucun noyau ne commence dans la plage sélectionnée.</translation>
    </message>
    <message>
        <source>No kernel has been launched.</source>
        <translation>Aucun noyau n’a été lancé.</translation>
    </message>
    <message>
        <source>This was not read to its end. Select a range to read again.</source>
        <translation>Ceci n’a pas été lu jusqu’au bout. Sélectionnez une plage pour relire.</translation>
    </message>
    <message>
        <source>Top call paths</source>
        <translation>Principaux chemins d’appel</translation>
    </message>
    <message>
        <source>launches: %1</source>
        <translation>lancements : %1</translation>
    </message>
    <message>
        <source>copies: %1 (%2)</source>
        <translation>copies : %1 (%2)</translation>
    </message>
    <message>
        <source>A profile of call paths</source>
        <translation>Un profil de chemins d’appel</translation>
    </message>
    <message>
        <source>There is no range and no call.</source>
        <translation>Il n’y a ni plage ni appel.</translation>
    </message>
    <message>
        <source>A profile has only totals.</source>
        <translation>Un profil n’a que des totaux.</translation>
    </message>
</context>
<context>
    <name>warpline::ParameterRows</name>
    <message>
        <source>Parameters</source>
        <translation>Paramètres</translation>
    </message>
    <message>
        <source>not set</source>
        <translation>non défini</translation>
    </message>
</context>
<context>
    <name>warpline::PredictionPane</name>
    <message>
        <source>Prediction</source>
        <translation>Prédiction</translation>
    </message>
    <message>
        <source>Curve</source>
        <translation>Courbe</translation>
    </message>
    <message>
        <source>Reading a model</source>
        <translation>Lecture d’un modèle</translation>
    </message>
    <message>
        <source>Predicting</source>
        <translation>Prédiction en cours</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Temps</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modèle</translation>
    </message>
    <message>
        <source>Parts of the model</source>
        <translation>Parties du modèle</translation>
    </message>
    <message>
        <source>What to predict</source>
        <translation>Objet de la prédiction</translation>
    </message>
    <message>
        <source>This recording, with changes</source>
        <translation>Cet enregistrement, modifié</translation>
    </message>
    <message>
        <source>A new model</source>
        <translation>Un nouveau modèle</translation>
    </message>
    <message>
        <source>Open a model…</source>
        <translation>Ouvrir un modèle…</translation>
    </message>
    <message>
        <source>Open a model</source>
        <translation>Ouvrir un modèle</translation>
    </message>
    <message>
        <source>Models and C source (*.lua *.c)</source>
        <translation>Modèles et sources C (*.lua *.c)</translation>
    </message>
    <message>
        <source>Save the model…</source>
        <translation>Enregistrer le modèle…</translation>
    </message>
    <message>
        <source>Hardware…</source>
        <translation>Matériel…</translation>
    </message>
    <message>
        <source>Open a description of hardware</source>
        <translation>Ouvrir une description du matériel</translation>
    </message>
    <message>
        <source>Hardware (*.toml)</source>
        <translation>Matériel (*.toml)</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>Réinitialiser</translation>
    </message>
    <message>
        <source>Save the model</source>
        <translation>Enregistrer le modèle</translation>
    </message>
    <message>
        <source>Models (*.lua)</source>
        <translation>Modèles (*.lua)</translation>
    </message>
    <message>
        <source>Parameter %1</source>
        <translation>Paramètre %1</translation>
    </message>
    <message>
        <source>Subtask %1</source>
        <translation>Sous-tâche %1</translation>
    </message>
    <message>
        <source>Template %1</source>
        <translation>Patron %1</translation>
    </message>
    <message>
        <source>Predicted: %1, where the run took %2. A slider says how many times as fast.</source>
        <translation>Prédit&#xa0;: %1, alors que l’exécution a duré %2. Un curseur indique combien de fois plus vite.</translation>
    </message>
    <message>
        <source>Predicted: %1, with usual costs and not a real machine&apos;s.</source>
        <translation>Prédit&#xa0;: %1, avec des coûts usuels et non ceux d’une vraie machine.</translation>
    </message>
    <message>
        <source>Predicted: %1.</source>
        <translation>Prédit&#xa0;: %1.</translation>
    </message>
    <message>
        <source>Note: %1</source>
        <translation>Remarque&#xa0;: %1</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>Fonction</translation>
    </message>
    <message>
        <source>Compiler flags</source>
        <translation>Options du compilateur</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Ouvrir</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Annuler</translation>
    </message>
    <message>
        <source>Give %1 a value.</source>
        <translation>Donnez une valeur à %1.</translation>
    </message>
</context>
<context>
    <name>warpline::RecorderProcess</name>
    <message>
        <source>Cannot run %1: %2</source>
        <translation>Impossible d’exécuter %1&#xa0;: %2</translation>
    </message>
</context>
<context>
    <name>warpline::RecordingView</name>
    <message>
        <source>The program ended with status %1. The Output pane has what it printed.</source>
        <translation>Le programme s’est terminé avec le code %1. Le panneau Sortie montre ce qu’il a affiché.</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>Aperçu</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>Chronologie</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>Détails</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Notes</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Noyaux</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>Lancements</translation>
    </message>
    <message>
        <source>Transfers</source>
        <translation>Transferts</translation>
    </message>
    <message>
        <source>Buffers</source>
        <translation>Tampons</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>Appels</translation>
    </message>
    <message>
        <source>Ranges</source>
        <translation>Plages</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>Périphériques</translation>
    </message>
    <message>
        <source>Builds</source>
        <translation>Compilations</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Essais</translation>
    </message>
    <message>
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
    <message>
        <source>Durations</source>
        <translation>Durées</translation>
    </message>
    <message>
        <source>Bandwidth</source>
        <translation>Débit</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Source</translation>
    </message>
    <message>
        <source>Kernel source</source>
        <translation>Source du noyau</translation>
    </message>
    <message>
        <source>Call stack</source>
        <translation>Pile</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Sortie</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>Conseils</translation>
    </message>
    <message>
        <source>Occupancy</source>
        <translation>Occupation</translation>
    </message>
    <message>
        <source>The program has not stopped yet. Kill ends it at once, and keeps its recording.</source>
        <translation>Le programme ne s’est pas encore arrêté. «&#xa0;Tuer&#xa0;» y met fin aussitôt, et garde son enregistrement.</translation>
    </message>
    <message>
        <source>Traceability</source>
        <translation>Traçabilité</translation>
    </message>
    <message>
        <source>Exporting</source>
        <translation>Exportation</translation>
    </message>
    <message>
        <source>The export was cancelled, and is not written.</source>
        <translation>L’export a été annulé et n’est pas écrit.</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Comparer</translation>
    </message>
    <message>
        <source>Call tree</source>
        <translation>Arbre d’appels</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>Messages</translation>
    </message>
    <message>
        <source>Hotspots</source>
        <translation>Points chauds</translation>
    </message>
    <message>
        <source>Directives</source>
        <translation>Directives</translation>
    </message>
    <message>
        <source>While devices idle</source>
        <translation>Périphériques inactifs</translation>
    </message>
    <message>
        <source>Times</source>
        <translation>Durées</translation>
    </message>
    <message>
        <source>Waits</source>
        <translation>Attentes</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>Chemin critique</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>Collectives</translation>
    </message>
    <message>
        <source>Matrix</source>
        <translation>Matrice</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>Hôte</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rangs</translation>
    </message>
    <message>
        <source>Call paths</source>
        <translation>Chemins d’appel</translation>
    </message>
    <message>
        <source>Trace size</source>
        <translation>Taille de la trace</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>Lignes</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>Compteurs</translation>
    </message>
    <message>
        <source>Tree</source>
        <translation>Arbre</translation>
    </message>
    <message>
        <source>Patterns</source>
        <translation>Motifs</translation>
    </message>
    <message>
        <source>Working sets</source>
        <translation>Ensembles de travail</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>Threads</translation>
    </message>
    <message>
        <source>Sharing</source>
        <translation>Partage</translation>
    </message>
    <message>
        <source>Probes</source>
        <translation>Sondes</translation>
    </message>
    <message>
        <source>Printed</source>
        <translation>Messages</translation>
    </message>
    <message>
        <source>Left alone</source>
        <translation>Laissées</translation>
    </message>
    <message>
        <source>Thread counts</source>
        <translation>Nombres de threads</translation>
    </message>
    <message>
        <source>Loops</source>
        <translation>Boucles</translation>
    </message>
    <message>
        <source>Stalls</source>
        <translation>Attentes</translation>
    </message>
    <message>
        <source>Predict</source>
        <translation>Prédire</translation>
    </message>
</context>
<context>
    <name>warpline::ReportDialog</name>
    <message>
        <source>Writing the report</source>
        <translation>Écriture du rapport</translation>
    </message>
    <message>
        <source>Include folders and the machines&apos; names</source>
        <translation>Inclure les dossiers et les noms des machines</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>Sauvegarder…</translation>
    </message>
    <message>
        <source>Open it</source>
        <translation>L’ouvrir</translation>
    </message>
    <message>
        <source>Write a report</source>
        <translation>Écrire un rapport</translation>
    </message>
    <message>
        <source>HTML, one file</source>
        <translation>HTML, un seul fichier</translation>
    </message>
    <message>
        <source>Markdown, for a pull request</source>
        <translation>Markdown, pour une pull request</translation>
    </message>
    <message>
        <source>The whole run</source>
        <translation>Toute l’exécution</translation>
    </message>
    <message>
        <source>Select a range on the timeline to report on it alone</source>
        <translation>Sélectionnez une plage sur la chronologie pour limiter le rapport à celle-ci</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Fermer</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>Titre</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>Format</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Temps</translation>
    </message>
    <message>
        <source>Sections</source>
        <translation>Sections</translation>
    </message>
    <message>
        <source>The report was not written.</source>
        <translation>Le rapport n’a pas été écrit.</translation>
    </message>
    <message>
        <source>That is the open file. Choose another name.</source>
        <translation>C’est le fichier ouvert. Choisissez un autre nom.</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>%1 écrit</translation>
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
        <translation>Lecture des compteurs</translation>
    </message>
    <message>
        <source>%1 GFLOP/s at %2 FLOP/byte</source>
        <translation>%1 GFLOP/s à %2 FLOP/octet</translation>
    </message>
    <message>
        <source>At least %1 GFLOP/s at %2 FLOP/byte</source>
        <translation>Au moins %1 GFLOP/s à %2 FLOP/octet</translation>
    </message>
    <message>
        <source>FLOP/byte</source>
        <translation>FLOP/octet</translation>
    </message>
    <message>
        <source>GFLOP/s</source>
        <translation>GFLOP/s</translation>
    </message>
    <message>
        <source>single</source>
        <translation>simple</translation>
    </message>
    <message>
        <source>double</source>
        <translation>double</translation>
    </message>
    <message>
        <source>Measured: %1 GFLOP/s, %2</source>
        <translation>Mesuré&#xa0;: %1 GFLOP/s, %2</translation>
    </message>
    <message>
        <source>Listed: %1 GFLOP/s, %2</source>
        <translation>Annoncé&#xa0;: %1 GFLOP/s, %2</translation>
    </message>
    <message>
        <source>Device %1</source>
        <translation>Périphérique %1</translation>
    </message>
</context>
<context>
    <name>warpline::SharingPane</name>
    <message>
        <source>Reading memory traces</source>
        <translation>Lecture des traces mémoire</translation>
    </message>
    <message>
        <source>Sharing matrix</source>
        <translation>Matrice de partage</translation>
    </message>
    <message>
        <source>Between</source>
        <translation>Entre</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>Threads</translation>
    </message>
    <message>
        <source>Sockets</source>
        <translation>Sockets</translation>
    </message>
    <message>
        <source>NUMA nodes</source>
        <translation>Nœuds NUMA</translation>
    </message>
    <message>
        <source>Kind of sharing</source>
        <translation>Type de partage</translation>
    </message>
    <message>
        <source>One stores, other loads</source>
        <translation>L’un écrit, l’autre lit</translation>
    </message>
    <message>
        <source>Both store</source>
        <translation>Les deux écrivent</translation>
    </message>
    <message>
        <source>Both load</source>
        <translation>Les deux lisent</translation>
    </message>
    <message>
        <source>One</source>
        <translation>L’un</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>L’autre</translation>
    </message>
    <message>
        <source>%1 and %2
Cache lines: %3, or %4</source>
        <translation>%1 et %2
Lignes de cache&#xa0;: %3, soit %4</translation>
    </message>
    <message>
        <source>No two threads were seen to share memory. Only --memory looks for that.</source>
        <translation>Aucun partage de mémoire entre threads n’a été vu. Seul --memory le recherche.</translation>
    </message>
    <message>
        <source>No two of these share memory in this way.</source>
        <translation>Aucun d’eux ne partage de mémoire de cette façon.</translation>
    </message>
    <message>
        <source>Another machine: lstopo&apos;s XML file, or package:2 numa:1 core:8 pu:2</source>
        <translation>Une autre machine&#xa0;: fichier XML de lstopo, ou package:2 numa:1 core:8 pu:2</translation>
    </message>
</context>
<context>
    <name>warpline::SourcePane</name>
    <message>
        <source>Locate the file…</source>
        <translation>Localiser le fichier…</translation>
    </message>
    <message>
        <source>Open in editor</source>
        <translation>Ouvrir dans l’éditeur</translation>
    </message>
    <message>
        <source>Adding up source lines</source>
        <translation>Somme par ligne de source</translation>
    </message>
    <message>
        <source>Host source</source>
        <translation>Source de l’hôte</translation>
    </message>
    <message>
        <source>Kernel source</source>
        <translation>Source du noyau</translation>
    </message>
    <message>
        <source>This is %1, which may differ from what ran.</source>
        <translation>Voici %1, qui peut différer de ce qui a été exécuté.</translation>
    </message>
    <message>
        <source>%1 cannot be read.</source>
        <translation>%1 est illisible.</translation>
    </message>
    <message>
        <source>Add a note to this line…</source>
        <translation>Ajouter une note à cette ligne…</translation>
    </message>
    <message>
        <source>Where is %1 on this machine?</source>
        <translation>Où se trouve %1 sur cette machine&#xa0;?</translation>
    </message>
</context>
<context>
    <name>warpline::SourceSettingsDialog</name>
    <message>
        <source>Editor and source folders</source>
        <translation>Éditeur et dossiers des sources</translation>
    </message>
    <message>
        <source>The editor&apos;s command</source>
        <translation>Commande de l’éditeur</translation>
    </message>
    <message>
        <source>Folders that have moved</source>
        <translation>Dossiers déplacés</translation>
    </message>
    <message>
        <source>As recorded</source>
        <translation>Tel qu’enregistré</translation>
    </message>
    <message>
        <source>On this machine</source>
        <translation>Sur cette machine</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Sauver</translation>
    </message>
    <message>
        <source>Add a folder</source>
        <translation>Ajouter un dossier</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Retirer</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Annuler</translation>
    </message>
    <message>
        <source>{file} and {line} are filled in. Quote as in a shell.</source>
        <translation>{file} et {line} sont remplacés. Guillemets comme dans un shell.</translation>
    </message>
</context>
<context>
    <name>warpline::SqlPane</name>
    <message>
        <source>Running the query</source>
        <translation>Exécution de la requête</translation>
    </message>
    <message>
        <source>The query&apos;s result</source>
        <translation>Résultat de la requête</translation>
    </message>
    <message>
        <source>SQL query</source>
        <translation>Requête SQL</translation>
    </message>
    <message>
        <source>Write a SELECT and press Ctrl+Enter. :from_ns and :to_ns are the ends of the selected range.</source>
        <translation>Écrivez un SELECT et faites Ctrl+Entrée. :from_ns et :to_ns sont les bornes de la plage sélectionnée.</translation>
    </message>
    <message>
        <source>The query was cancelled.</source>
        <translation>La requête a été annulée.</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Exécuter</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Annuler</translation>
    </message>
    <message>
        <source>Views</source>
        <translation>Vues</translation>
    </message>
    <message>
        <source>Copy the selected rows</source>
        <translation>Copier les lignes sélectionnées</translation>
    </message>
    <message>
        <source>Export as CSV…</source>
        <translation>Exporter en CSV…</translation>
    </message>
    <message>
        <source>The query gave no rows.</source>
        <translation>La requête n’a donné aucune ligne.</translation>
    </message>
    <message>
        <source>Only the first %1 rows. Narrow the query, or use sqlite3.</source>
        <translation>Seulement les %1 premières lignes. Restreignez la requête, ou utilisez sqlite3.</translation>
    </message>
    <message>
        <source>Rows: %1, in %2</source>
        <translation>Lignes&#xa0;: %1, en %2</translation>
    </message>
</context>
<context>
    <name>warpline::StackPane</name>
    <message>
        <source>Call stack</source>
        <translation>Pile</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>Fonction</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Ligne</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>Module</translation>
    </message>
    <message>
        <source>Select a kernel, a transfer or a call that was recorded with call stacks on.</source>
        <translation>Sélectionnez un noyau, un transfert ou un appel enregistré avec les piles d’appels.</translation>
    </message>
    <message>
        <source>(unknown)</source>
        <translation>(inconnue)</translation>
    </message>
    <message>
        <source>%1 (inlined)</source>
        <translation>%1 (en ligne)</translation>
    </message>
</context>
<context>
    <name>warpline::TabHandles</name>
    <message>
        <source>Float this pane</source>
        <translation>Détacher ce panneau</translation>
    </message>
    <message>
        <source>Close this pane</source>
        <translation>Fermer ce panneau</translation>
    </message>
</context>
<context>
    <name>warpline::TablePane</name>
    <message>
        <source>Reading…</source>
        <translation>Lecture…</translation>
    </message>
    <message>
        <source>Reading the table %1</source>
        <translation>Lecture du tableau %1</translation>
    </message>
    <message>
        <source>This table was not read to its end.</source>
        <translation>Ce tableau n’a pas été lu jusqu’au bout.</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>Filtrer</translation>
    </message>
    <message>
        <source>Read it again</source>
        <translation>Relire</translation>
    </message>
    <message>
        <source>Copy the selected rows</source>
        <translation>Copier les lignes sélectionnées</translation>
    </message>
    <message>
        <source>Export as CSV…</source>
        <translation>Exporter en CSV…</translation>
    </message>
    <message>
        <source>By direction and line</source>
        <translation>Par sens et ligne</translation>
    </message>
    <message>
        <source>By place and line</source>
        <translation>Par lieu et ligne</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>Par nom</translation>
    </message>
    <message>
        <source>By line</source>
        <translation>Par ligne</translation>
    </message>
    <message>
        <source>By device</source>
        <translation>Par périphérique</translation>
    </message>
    <message>
        <source>Not grouped</source>
        <translation>Sans regroupement</translation>
    </message>
    <message>
        <source>Grouping</source>
        <translation>Regroupement</translation>
    </message>
    <message>
        <source>No row has this text. Clear the filter.</source>
        <translation>Aucune ligne ne contient ce texte. Effacez le filtre.</translation>
    </message>
    <message>
        <source>Nothing in the selected range. Esc on the timeline clears the range.</source>
        <translation>Rien dans la plage sélectionnée. Échap sur la chronologie efface la plage.</translation>
    </message>
    <message>
        <source>The first %1 rows; scroll for more.</source>
        <translation>Les %1 premières lignes&#xa0;; faites défiler pour la suite.</translation>
    </message>
    <message>
        <source>The first %1 rows. Select a range, or export them all.</source>
        <translation>Les %1 premières lignes. Sélectionnez une plage, ou exportez-les toutes.</translation>
    </message>
    <message>
        <source>Only these %1 rows are sorted.</source>
        <translation>Seules ces %1 lignes sont triées.</translation>
    </message>
    <message>
        <source>No event has this text in its name. Clear the filter.</source>
        <translation>Aucun événement n’a ce texte dans son nom. Effacez le filtre.</translation>
    </message>
</context>
<context>
    <name>warpline::TableView</name>
    <message>
        <source>Copy</source>
        <translation>Copier</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>Tout sélectionner</translation>
    </message>
    <message>
        <source>Export as CSV…</source>
        <translation>Exporter en CSV…</translation>
    </message>
    <message>
        <source>Sort by</source>
        <translation>Trier par</translation>
    </message>
</context>
<context>
    <name>warpline::TimelineContent</name>
    <message>
        <source>Reading the timeline</source>
        <translation>Lecture de la chronologie</translation>
    </message>
    <message>
        <source>Adding up device memory</source>
        <translation>Somme de la mémoire du périphérique</translation>
    </message>
    <message>
        <source>Following buffers</source>
        <translation>Suivi des tampons</translation>
    </message>
</context>
<context>
    <name>warpline::TimelinePane</name>
    <message>
        <source>Find events</source>
        <translation>Chercher</translation>
    </message>
    <message>
        <source>Searching</source>
        <translation>Recherche</translation>
    </message>
    <message>
        <source>Filter lanes</source>
        <translation>Filtrer les pistes</translation>
    </message>
    <message>
        <source>Previous match (Shift+F3)</source>
        <translation>Résultat précédent (Maj+F3)</translation>
    </message>
    <message>
        <source>Next match (F3)</source>
        <translation>Résultat suivant (F3)</translation>
    </message>
    <message>
        <source>Zoom in (W, or the wheel)</source>
        <translation>Zoom avant (W, ou la molette)</translation>
    </message>
    <message>
        <source>Zoom out (S, or the wheel)</source>
        <translation>Zoom arrière (S, ou la molette)</translation>
    </message>
    <message>
        <source>Show the whole run (Home)</source>
        <translation>Afficher toute l’exécution (Début)</translation>
    </message>
    <message>
        <source>%1 found</source>
        <translation>Trouvés&#xa0;: %1</translation>
    </message>
</context>
<context>
    <name>warpline::TimelineView</name>
    <message>
        <source>Select this event&apos;s time</source>
        <translation>Sélectionner la durée de cet événement</translation>
    </message>
    <message>
        <source>Add a note to this event…</source>
        <translation>Ajouter une note à cet événement…</translation>
    </message>
    <message>
        <source>Zoom to the range</source>
        <translation>Zoomer sur la plage</translation>
    </message>
    <message>
        <source>Add a note to the range…</source>
        <translation>Ajouter une note à la plage…</translation>
    </message>
    <message>
        <source>Clear the range</source>
        <translation>Effacer la plage</translation>
    </message>
    <message>
        <source>Add a bookmark here</source>
        <translation>Ajouter un signet ici</translation>
    </message>
    <message>
        <source>Unpin this track</source>
        <translation>Détacher cette piste</translation>
    </message>
    <message>
        <source>Pin this track</source>
        <translation>Épingler cette piste</translation>
    </message>
    <message>
        <source>Fold all</source>
        <translation>Tout replier</translation>
    </message>
    <message>
        <source>Unfold all</source>
        <translation>Tout déplier</translation>
    </message>
    <message>
        <source>Drag here to select a range of time. The tables then keep to it.</source>
        <translation>Glissez ici pour sélectionner une plage de temps. Les tableaux s’y limitent alors.</translation>
    </message>
    <message>
        <source>Kernels run for up to %1 of the time here</source>
        <translation>Des noyaux s’exécutent ici jusqu’à %1 du temps</translation>
    </message>
    <message>
        <source>Kernels run for %1 of the time here</source>
        <translation>Des noyaux s’exécutent ici %1 du temps</translation>
    </message>
    <message>
        <source>Up to %1 allocated</source>
        <translation>Jusqu’à %1 alloués</translation>
    </message>
    <message>
        <source>%1 allocated</source>
        <translation>%1 alloués</translation>
    </message>
    <message>
        <source>%1 events, %2 in all. The longest:</source>
        <translation>%1 événements, %2 au total. Le plus long&#xa0;:</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>Chronologie</translation>
    </message>
    <message>
        <source>Bookmark %1</source>
        <translation>Signet %1</translation>
    </message>
    <message>
        <source>Waiting for the program&apos;s first OpenCL or CUDA call…</source>
        <translation>En attente du premier appel OpenCL ou CUDA du programme…</translation>
    </message>
    <message>
        <source>This recording has no events. The Overview says why, and Record makes another.</source>
        <translation>Cet enregistrement n’a aucun événement. L’aperçu dit pourquoi, et «&#xa0;Enregistrer&#xa0;» en crée un autre.</translation>
    </message>
    <message>
        <source>No lane has these words. Clear the filter.</source>
        <translation>Aucune piste ne contient ces mots. Effacez le filtre.</translation>
    </message>
</context>
<context>
    <name>warpline::TraceabilityPane</name>
    <message>
        <source>Tracing the design</source>
        <translation>Traçage de la conception</translation>
    </message>
    <message>
        <source>How the design is shown</source>
        <translation>Présentation de la conception</translation>
    </message>
    <message>
        <source>Diagram</source>
        <translation>Diagramme</translation>
    </message>
    <message>
        <source>Tree</source>
        <translation>Arbre</translation>
    </message>
    <message>
        <source>Go out of this element</source>
        <translation>Sortir de cet élément</translation>
    </message>
    <message>
        <source>Change the model</source>
        <translation>Modifier le modèle</translation>
    </message>
    <message>
        <source>Undo the change…</source>
        <translation>Annuler le changement…</translation>
    </message>
    <message>
        <source>Times before and after the change %1</source>
        <translation>Temps avant et après le changement %1</translation>
    </message>
    <message>
        <source>No kernel or host task ran here, so there is no time to show.</source>
        <translation>Aucun noyau ni tâche hôte n’a tourné ici : il n’y a pas de temps à montrer.</translation>
    </message>
    <message>
        <source>From the trace map</source>
        <translation>D’après la carte de traces</translation>
    </message>
    <message>
        <source>From the PyTorch modules</source>
        <translation>D’après les modules PyTorch</translation>
    </message>
    <message>
        <source>From the program&apos;s ranges</source>
        <translation>D’après les plages du programme</translation>
    </message>
    <message>
        <source>From the program&apos;s code</source>
        <translation>D’après le code du programme</translation>
    </message>
    <message>
        <source>Apply: %1</source>
        <translation>Appliquer : %1</translation>
    </message>
    <message>
        <source>Move %1 to %2…</source>
        <translation>Déplacer %1 vers %2…</translation>
    </message>
    <message>
        <source>Give %1 blocks of</source>
        <translation>Taille de bloc pour %1</translation>
    </message>
    <message>
        <source>Choose a task or an allocation first</source>
        <translation>Choisissez d’abord une tâche ou une allocation</translation>
    </message>
</context>
<context>
    <name>warpline::TroubleBanner</name>
    <message>
        <source>Saving a copy</source>
        <translation>Sauvegarde d’une copie</translation>
    </message>
    <message>
        <source>Save a copy…</source>
        <translation>Sauver une copie…</translation>
    </message>
    <message>
        <source>Hide this message</source>
        <translation>Masquer ce message</translation>
    </message>
    <message>
        <source>Your notes are not saved: %1. A copy of the recording keeps them.</source>
        <translation>Vos notes ne sont pas sauvées&#xa0;: %1. Une copie de l’enregistrement les conserve.</translation>
    </message>
    <message>
        <source>The file was deleted, moved or replaced. The recording stays whole here until you close it.</source>
        <translation>Le fichier a été supprimé, déplacé ou remplacé. L’enregistrement reste entier ici jusqu’à sa fermeture.</translation>
    </message>
    <message>
        <source>The Overview lists more warnings.</source>
        <translation>L’aperçu donne d’autres avertissements.</translation>
    </message>
    <message>
        <source>Save a copy</source>
        <translation>Sauver une copie</translation>
    </message>
    <message>
        <source>Recordings (*.warpline)</source>
        <translation>Enregistrements (*.warpline)</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>Impossible d’écrire %1&#xa0;: %2</translation>
    </message>
    <message>
        <source>The copy was cancelled, and is not written.</source>
        <translation>La copie a été annulée, et n’est pas écrite.</translation>
    </message>
</context>
<context>
    <name>warpline::WelcomePage</name>
    <message>
        <source>Recent recordings</source>
        <translation>Enregistrements récents</translation>
    </message>
    <message>
        <source>Launch configurations</source>
        <translation>Configurations de lancement</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>Exemples</translation>
    </message>
    <message>
        <source>Run an OpenCL or CUDA program as it is, and see each kernel and transfer with the line that made it.</source>
        <translation>Exécutez un programme OpenCL ou CUDA tel quel, et voyez chaque noyau et chaque transfert avec la ligne qui l’a produit.</translation>
    </message>
    <message>
        <source>Record a program…</source>
        <translation>Enregistrer un programme…</translation>
    </message>
    <message>
        <source>Open a recording…</source>
        <translation>Ouvrir un enregistrement…</translation>
    </message>
    <message>
        <source>Occupancy calculator</source>
        <translation>Calculateur d’occupation</translation>
    </message>
    <message>
        <source>Or drop a recording or a program on this window.</source>
        <translation>Ou déposez un enregistrement ou un programme sur cette fenêtre.</translation>
    </message>
    <message>
        <source>The recordings that you make or open are listed here.</source>
        <translation>Les enregistrements que vous créez ou ouvrez figurent ici.</translation>
    </message>
    <message>
        <source>Give a launch a name in the Record dialog, and it is kept here.</source>
        <translation>Nommez un lancement dans la fenêtre «&#xa0;Enregistrer&#xa0;», et il sera gardé ici.</translation>
    </message>
    <message>
        <source>One kernel, launched with a poor block size</source>
        <translation>Un noyau, lancé avec une mauvaise taille de bloc</translation>
    </message>
    <message>
        <source>A solver with four kernels and copies between them</source>
        <translation>Un solveur à quatre noyaux, avec des copies entre eux</translation>
    </message>
    <message>
        <source>Conjugate gradient in OpenCL</source>
        <translation>Gradient conjugué en OpenCL</translation>
    </message>
    <message>
        <source>DAXPY in OpenCL</source>
        <translation>DAXPY en OpenCL</translation>
    </message>
    <message>
        <source>Conjugate gradient in CUDA</source>
        <translation>Gradient conjugué en CUDA</translation>
    </message>
    <message>
        <source>DAXPY in CUDA</source>
        <translation>DAXPY en CUDA</translation>
    </message>
    <message>
        <source>No example was found beside the program. scripts/build builds them.</source>
        <translation>Aucun exemple n’a été trouvé à côté du programme. scripts/build les compile.</translation>
    </message>
    <message>
        <source>Performance model</source>
        <translation>Modèle de performance</translation>
    </message>
</context>
</TS>
