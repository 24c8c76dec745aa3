<?xml version="1.0" encoding="UTF-8"?>
<!-- The show that runs when none is given: a tour of the layers, and of two scripts from the starting points. -->
<show version="1">
  <stage width="1920" height="1080"/>
  <playlist seconds="45" fade="3"/>
  <idle after="60" ghosts="4"/>

  <scene name="tiles" background="#070818">
    <halos palette="#ff8a4c50 #ff5e8a50" size="260"/>
    <tiles/>
  </scene>

  <scene name="pond" background="#052c38">
    <script name="koi" file="pond/koi.lua"/>
    <ripples palette="#010c28b0 #03244c58 #05406414 #58dcf078 #ffffff" damping="0.9" bend="60" rain="0.15"/>
    <script name="lilies" file="pond/lilies.lua"/>
  </scene>

  <scene name="swarm" background="#02030c">
    <halos palette="#5a3cff38 #ff5a8a30" size="210" core="0.08"/>
    <swarm/>
  </scene>

  <scene name="smoke" background="#5a1424">
    <flinch name="embers" brush="glow" palette="#ffffff" force="0">
      <object at="760 620" size="2600" color="#ff5a28"/>
      <object at="1240 440" size="1500" color="#ffb050"/>
    </flinch>
    <smoke/>
  </scene>

  <scene name="garden" background="#040814">
    <script file="garden/garden.lua"/>
  </scene>

  <scene name="flinch" background="#090a1e">
    <flinch/>
    <halos palette="#ffb06040" size="130" core="0.2"/>
  </scene>

  <scene name="flock" background="#03141c">
    <flinch name="depths" brush="glow" palette="#ffffff" force="0">
      <object at="700 420" size="2300" color="#0f5a6ab0"/>
      <object at="1500 800" size="1500" color="#14447890"/>
    </flinch>
    <flock/>
    <ripples palette="#020a2470 #04284c30 #0a5a7a00 #58d0e038 #f0ffffd0" bend="40" rain="0.3"/>
  </scene>

  <scene name="eye" background="#06040f">
    <eye count="36" size="680"/>
    <halos palette="#ff9a4070" size="70" core="0.3"/>
  </scene>

  <scene name="links" background="#03030c">
    <smoke blend="add" palette="#10208000 #14288060 #283a9870 #4a50b078" size="70"/>
    <links/>
  </scene>

  <scene name="wave" background="#141233">
    <flinch name="dusk" brush="glow" palette="#ffffff" force="0">
      <object at="1260 420" size="2600" color="#b0487a90"/>
      <object at="1260 380" size="1100" color="#ffa566b0"/>
    </flinch>
    <flinch name="sun" palette="#ffffff" force="0">
      <object at="1260 310" size="230" color="#fff1d2"/>
    </flinch>
    <wave/>
    <halos palette="#ffe6c428" size="80" core="0.22"/>
  </scene>

  <scene name="ripples">
    <ripples rain="0.5"/>
  </scene>

  <scene name="wells" background="#060914">
    <wells/>
    <halos palette="#c8e0ff38" size="110" core="0.16"/>
  </scene>

  <scene name="orbits" background="#03030b">
    <swarm name="stars" count="1500" palette="#9fb4ffb0 #ffffff" size="5" current="4" streak="0"
           mode="pull" force="30" life="30"/>
    <orbits/>
    <halos palette="#9fc4ff30" size="120" core="0.12"/>
  </scene>

  <scene name="ragdoll" background="#0b0a1c">
    <halos palette="#8a7cff40 #ff8ab040" size="200" core="0.1"/>
    <ragdoll/>
  </scene>
</show>
