<?xml version="1.0" encoding="UTF-8"?>
<!-- A long wall, with a camera that sees people from the front. Try it:
     tools/run server/shows/wall.xml -->
<show version="1">
  <stage width="2880" height="1080"/>

  <!-- Black outside these hours. Fridays run late. -->
  <open days="tue-sun" from="10:00" to="18:00"/>
  <open days="fri" from="10:00" to="22:00"/>

  <!-- A group of eight wakes the watchers early. -->
  <playlist seconds="90">
    <play scene="harbour" present="8"/>
    <play scene="watchers" seconds="40"/>
  </playlist>

  <!-- Regions divide the stage: sky above, water below, and toys hanging in front of both. -->
  <scene name="harbour" background="#070b22">
    <swarm name="stars" region="0 0 2880 760" count="2500" size="5" current="6" streak="0" force="40"
           palette="#a9bcffc0 #ffffff"/>
    <orbits region="1900 40 900 560" count="36" sun-size="60" gravity="0.1" visitor-size="40"/>
    <wave region="0 560 2880 520" count="4" level="0.3" points="61" palette="#41549e #22508a #0b2748"/>
    <ragdoll palette="#ffd08a #ff8a6b">
      <rope at="80 60" to="1000 110" pins="all" size="16"/>
      <rope at="1000 110" to="1800 50" pins="all" size="16"/>
      <cloth at="180 0" to="420 430" color="#ff6b57"/>
      <figure at="800 330" size="400" color="#f7ead0"/>
      <figure at="1400 280" size="430" color="#5fd0c0"/>
    </ragdoll>
  </scene>

  <scene name="watchers" background="#040a0c">
    <swarm count="9000" palette="#0f6a6080 #9cf5d880" current="50"/>
    <eye count="16" place="lattice" size="340" lids="#1d6a66" palette="#5a2a10 #ffb347 #b8501c"/>
  </scene>
</show>
