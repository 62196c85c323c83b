<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-warpline">
    <comment>Warpline recording</comment>
    <comment xml:lang="de">Warpline-Aufzeichnung</comment>
    <comment xml:lang="fr">Enregistrement Warpline</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="warpline"/>
    <glob pattern="*.warpline"/>
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="WARL"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
