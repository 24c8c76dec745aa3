<!-- An upright mirror for a webcam, which answers whole bodies. -->
<show>
  <stage width="1080" height="1920"/>

  <!-- The camera stands upright, and must not see the screen. The range takes the middle of its picture, and
       mirrors it. -->
  <!-- <source camera="/dev/video0"><range x="0.71 0.29"/></source> -->

  <scene name="mirror" background="#03020e">
    <!-- Rain of light, which runs round a body and is flung by an arm. With no force, only the outline acts. -->
    <swarm name="rain" count="40000" size="4" force="0" life="2" drift="0 170" current="25" walls="wrap"
           streak="0.12" hot="380" palette="#3020b0a0 #30a8ff #ffe8c0"/>
    <bodies width="5" glow="50" palette="#ffb060 #ff60a8 #70e8ff"/>
  </scene>
</show>
