<TextureAtlas imagePath="page.png">
<SubTexture name="a_0" x="0" y="0" width="4" height="6" frameX="-1" frameY="-2" frameWidth="8" frameHeight="8" rotated="true" pivotX="2" pivotY="3"/>
<SubTexture name="a_1" x="6" y="6" width="4" height="6"/>
</TextureAtlas>
