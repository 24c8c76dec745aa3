<?xml version="1.0" encoding="UTF-8"?>
<!-- An upright screen in a shop window. Passers-by scatter the logo, and it gathers again. Put your own
     PNG, with a transparent background, in place of logo.png. Try it:
     tools/run server/shows/shop-window.xml -->
<show version="1">
  <stage width="1080" height="1920"/>

  <!-- With no limit of time, each scene stays for as long as its hours hold. -->
  <playlist fade="8">
    <play scene="day" from="07:00" to="19:00" seconds="off"/>
    <play scene="night" from="19:00" to="07:00" seconds="off"/>
  </playlist>
  <open from="07:00" to="01:00"/>
  <idle after="15" ghosts="2"/>

  <!-- A white palette leaves the logo its own colours. -->
  <scene name="day" background="#f6efe2">
    <wave region="0 1300 1080 620" count="4" points="25" level="0.2" palette="#ffd2a8 #ff9478 #d9567c"/>
    <flinch name="logo" region="90 350 900 900" shape="logo.png" count="3000" size="8" vary="0"
            palette="#ffffff" force="2400" return="2.5"/>
  </scene>

  <!-- The spring holds each spark to its place in the logo. -->
  <scene name="night" background="#07040f">
    <swarm name="snow" count="2000" drift="10 60" walls="wrap" current="25" streak="0.08" palette="#b9b0ff90 #ffffff"/>
    <swarm name="logo" region="0 300 1080 1080" shape="logo.png" count="26000" size="7" spring="2.5"
           current="12" force="700" range="170" life="0" palette="#ffffff90 #ffffff"/>
    <halos/>
  </scene>
</show>
