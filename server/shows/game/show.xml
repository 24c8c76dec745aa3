<!-- A game for several people, with a score and sound. The rules of the game are in stars.lua. -->
<show>
  <!-- The script keeps this up to date, for the console, a <text> or any controller that listens. -->
  <variable name="score"/>

  <scene name="game" background="#070a24">
    <!-- Stardust, which the players stir as they run. -->
    <swarm count="5000" size="2.5" palette="#3a48c0 #7fd8ff" opacity="0.7"/>
    <script file="stars.lua" seconds="40"/>
  </scene>
</show>
