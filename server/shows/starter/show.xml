<?xml version="1.0" encoding="UTF-8"?>
<!-- A show to start from. Saving this file changes the running show at once; a mistake is refused, and
     `scoot status` names it. `scoot reference` lists every attribute. -->
<show version="1">
  <!-- Every length below is in these pixels. Give it the proportions of what you project on. -->
  <stage width="1920" height="1080"/>

  <!-- Let in a tracker, a renderer or your phone from another machine: -->
  <!-- <listen address="0.0.0.0"/> -->

  <!-- TUIO, Augmenta and TSPS need nothing but to be aimed at port 3333. For any other tracker, `scoot status`
       prints the <map> to put here. The console's calibration is saved here too. -->
  <source/>

  <!-- Scenes stack layers, the first at the back: tiles, swarm, flinch, eye, wave, wells, orbits, ragdoll,
       and halos for the visitors themselves. -->
  <scene name="picture" background="#070818">
    <halos/>
    <tiles/>  <!-- add image="photo.jpg" for a picture of your own, kept beside this file -->
  </scene>

  <scene name="embers" background="#0a0302">
    <swarm mode="pull" count="20000" palette="#a0200880 #ff6a1ea0 #ffd98a #ffffff"/>
  </scene>

  <!-- Each scene in turn; and ghosts, once the room has been empty for a while. -->
  <playlist seconds="60" fade="3"/>
  <idle after="45" ghosts="3"/>

  <!-- Black outside these hours: -->
  <!-- <open days="tue-sun" from="10:00" to="18:00"/> -->

  <!-- Events for sound, as OSC: -->
  <!-- <zone name="door" points="0,0 400,0 400,300 0,300"/> -->
  <!-- <send to="127.0.0.1:9000"/> -->

  <!-- Two projectors that overlap by 256 pixels: -->
  <!-- <screen name="left" region="0 0 1088 1080" blend="0 0 256 0"/> -->
  <!-- <screen name="right" region="832 0 1088 1080" blend="256 0 0 0"/> -->

  <!-- Be told when something goes wrong, and when it is well again: -->
  <!-- <hook command='echo "$(date) $SCOOT_HEALTH $SCOOT_REASONS" >>health.txt'/> -->
</show>
