<!-- A brand's wall, with a logo, words, a film, a light and opening hours. -->
<show>
  <!-- Put the real hours here, such as days="mon-sat" from="09:00" to="20:00". Outside them the wall is black,
       also while you work on it. -->
  <open days="mon-sun" from="00:00" to="24:00"/>

  <!-- Put in the addresses of your DMX node and your projector. Then take the marks off the two lines about the
       light in the rules below. -->
  <!-- <light name="wash" to="sacn:HOST" channel="1" layout="rgb" color="#5030c0"/> -->
  <!-- <projector name="wall" pjlink="HOST"/> -->

  <zone name="front" points="100,200 900,200 900,1080 100,1080" dwell="2"/>

  <scene name="wall">
    <!-- Replace the film and the logo with your own. The logo's file needs a clear or a white background,
         and the logo keeps its colours, so choose one that shows against the film. -->
    <video file="dusk.mp4"/>
    <swarm name="dust" count="1500" size="4" current="20" palette="#ffd9b070 #ffffff"/>
    <flinch name="logo" region="110 150 780 780" shape="logo.png" count="9000" size="6" vary="0" palette="#ffffff"
            force="2400" return="2.5"/>
    <text name="title" region="960 330 860 200" font="Sans Bold" size="150" align="left">Welcome</text>
    <text name="arabic" region="960 530 860 130" size="88" align="left" color="#ffc9a0">أهلاً وسهلاً</text>
    <text name="offer" region="960 700 860 90" size="48" align="left" opacity="0">Come in, and see what is new.</text>
  </scene>

  <!-- When you add more scenes, this gives each its turn. -->
  <!-- <playlist seconds="60" fade="2"/> -->

  <!-- Whoever lingers by the logo is answered. -->
  <on event="dwell" zone="front">
    <set address="scenes/wall/offer/opacity" value="1" over="1"/>
    <!-- <set address="lights/wash/color" value="#ffa050" over="1"/> -->
    <wait seconds="8"/>
    <set address="scenes/wall/offer/opacity" over="2"/>
    <!-- <set address="lights/wash/color" over="2"/> -->
  </on>

  <idle after="20" ghosts="2"/>
</show>
