== whole-array-statements
N: 2500000..3000000
flavour: *O3*
--
real, allocatable :: a(:),b(:),c(:),d(:)
contains
subroutine setup
  allocate(a(2*${N}),b(2*${N}),c(2*${N}),source=1.0)
end subroutine
integer(i8) function step()
  integer :: i
@slow
  b = a*0.5+1
  c = b*b-a
  a = c*0.1+b*0.1
@fast
  do i=1,2*${N}
    a(i) = ((a(i)*0.5+1)**2-a(i))*0.1+(a(i)*0.5+1)*0.1
  end do
@end
  step = int(a(seven))
end function

== double-where-single-does
N: 2500000..3000000
flavour: *O3*
--
real(<<<dp:::sp>>>), allocatable :: a(:),b(:)
contains
subroutine setup
  allocate(a(${N}),b(${N}))
  a = 1
  b = 1
end subroutine
integer(i8) function step()
  a = 0.5*a+b
  step = int(a(seven))
end function

== substeps-over-whole-field
N: 2500000..3000000
flavour: *O3*
--
real(dp), allocatable :: a(:,:)
contains
subroutine setup
  allocate(a(2000,${N}/550),source=1d0)
end subroutine
integer(i8) function step()
  integer :: j, t
@slow
  do t=1,3
    do j=1,size(a,2)
@fast
  do j=1,size(a,2)
    do t=1,3
@end
      a(:,j) = a(:,j)*0.5d0+t
    end do
  end do
  step = bits(a(seven,1))
end function

== runge-kutta-stage-arrays
N: 1800000..2200000
flavour: *O3*
--
real(dp), allocatable :: y(:),k1(:),k2(:)
contains
subroutine setup
  allocate(y(${N}),k1(${N}),k2(${N}),source=1d0)
end subroutine
integer(i8) function step()
@slow
  k1 = 1-y
  k2 = 1-(y+0.1d0*k1)
  y = y+0.05d0*(k1+k2)
@fast
  y = y+0.05d0*(2-2*y-0.1d0*(1-y))
@end
  step = bits(y(seven))
end function

== three-reductions
N: 1800000..2200000
flavour: *O3*
--
integer, allocatable :: a(:)
contains
subroutine setup
  allocate(a(6*${N}),source=int(seven))
end subroutine
integer(i8) function step()
  integer :: i
  integer :: lo,hi,s
@slow
  lo = minval(a)
  hi = maxval(a)
  s = sum(a)
@fast
  lo = 9
  hi = 0
  s = 0
  do i=1,6*${N}
    lo = min(lo,a(i))
    hi = max(hi,a(i))
    s = s+a(i)
  end do
@end
  step = lo+hi+s
end function
